import { space, typeScale } from "@porchlight/shared";
import Eye from "lucide-react-native/icons/eye";
import EyeOff from "lucide-react-native/icons/eye-off";
import { type ReactElement, type Ref, useId, useState } from "react";
import { StyleSheet, TextInput, type TextInputProps, View } from "react-native";
import { fontFamily } from "../../platform/appearance";
import { IconButton } from "../Button";
import { t } from "../strings";
import { Text } from "../Text";
import { type Icon, useColors } from "../theme";
import { FieldFrame, useFieldStyles } from "./FieldFrame";

export interface InputProps extends TextInputProps {
  label: string;
  /** Leaves the label to screen readers, as in a search box. */
  hideLabel?: boolean;
  hint?: string;
  error?: string;
  icon?: Icon;
  /** A unit after the text, such as "GB". */
  suffix?: string;
  /** A password, with a button that reveals it. */
  secret?: boolean;
  /** Large, spaced digits. */
  code?: boolean;
  ref?: Ref<TextInput>;
}

/** A text box that holds no state of its own. In a form, use TextField. */
export function Input(props: InputProps): ReactElement {
  const { label, hideLabel, hint, error, icon: Glyph, suffix, secret, code, style, ...input } = props;
  const field = useFieldStyles();
  const colors = useColors();
  const noteId = useId();
  const [focused, setFocused] = useState(false);
  const [revealed, setRevealed] = useState(false);
  return (
    <FieldFrame label={hideLabel ? "" : label} hint={hint} error={error} noteId={noteId}>
      <View
        style={[
          field.box,
          input.readOnly && field.readOnly,
          error ? field.invalid : focused && field.focused,
        ]}
      >
        {Glyph && (
          <View style={styles.icon}>
            <Glyph size={18} color={colors.inkMuted} />
          </View>
        )}
        <TextInput
          aria-label={label}
          aria-invalid={Boolean(error)}
          aria-describedby={error || hint ? noteId : undefined}
          autoCapitalize="none"
          autoCorrect={false}
          placeholderTextColor={colors.borderStrong}
          secureTextEntry={secret && !revealed}
          {...input}
          onFocus={() => setFocused(true)}
          onBlur={(event) => {
            setFocused(false);
            input.onBlur?.(event);
          }}
          style={[
            field.content,
            styles.text,
            input.multiline && styles.multiline,
            code && styles.code,
            style,
          ]}
        />
        {suffix && (
          <Text color="inkMuted" style={styles.suffix}>
            {suffix}
          </Text>
        )}
        {secret && (
          <IconButton
            icon={revealed ? EyeOff : Eye}
            label={t(revealed ? "hide" : "show", { label: label.toLowerCase() })}
            onPress={() => setRevealed(!revealed)}
          />
        )}
      </View>
    </FieldFrame>
  );
}

const styles = StyleSheet.create({
  text: { fontFamily, fontSize: typeScale.body.fontSize, minHeight: 48 },
  multiline: { minHeight: 144, textAlignVertical: "top" },
  code: { fontSize: typeScale.title.fontSize, fontWeight: "700", letterSpacing: 6, textAlign: "center" },
  icon: { paddingLeft: space.md },
  suffix: { paddingRight: space.md },
});

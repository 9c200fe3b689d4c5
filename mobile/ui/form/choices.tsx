import { radius, space, touchTarget } from "@porchlight/shared";
import Check from "lucide-react-native/icons/check";
import ChevronDown from "lucide-react-native/icons/chevron-down";
import { type ReactElement, useState } from "react";
import { View } from "react-native";
import { Dialog } from "../Dialog";
import type { ChoiceProps, Option } from "../Segments";
import { t } from "../strings";
import { Text } from "../Text";
import { Touchable } from "../Touchable";
import { makeStyles, useColors } from "../theme";
import { FieldFrame, useFieldStyles } from "./FieldFrame";

interface TickProps extends Omit<Option<unknown>, "value"> {
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox(props: TickProps): ReactElement {
  return <Tick {...props} kind="checkbox" />;
}

/** One choice, for a list that RadioGroup cannot draw whole. */
export function Radio(props: TickProps): ReactElement {
  return <Tick {...props} kind="radio" />;
}

function Tick(props: TickProps & { kind: "checkbox" | "radio" }): ReactElement {
  const { kind, label, description, checked, onChange, disabled } = props;
  const styles = useStyles();
  const colors = useColors();
  return (
    <Touchable
      role={kind}
      aria-checked={checked}
      disabled={disabled}
      onPress={() => onChange(!checked)}
      style={[styles.choice, disabled ? styles.disabled : null]}
      activeStyle={styles.active}
    >
      <View style={[styles.mark, styles[kind], checked && styles.checked]}>
        {checked && <Check size={14} color={colors.onPrimary} strokeWidth={3.2} />}
      </View>
      <View style={styles.words}>
        <Text>{label}</Text>
        {description && <Text variant="caption">{description}</Text>}
      </View>
    </Touchable>
  );
}

export function RadioGroup<Value extends string | number>(props: ChoiceProps<Value>): ReactElement {
  return (
    <View role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, disabled, ...option }) => (
        <Radio
          key={value}
          {...option}
          checked={value === props.value}
          disabled={props.disabled || disabled}
          onChange={() => props.onChange(value)}
        />
      ))}
    </View>
  );
}

export type SelectProps<Value> = ChoiceProps<Value> & { hint?: string; error?: string };

/** A field that opens its options in a dialog. */
export function Select<Value extends string | number>({
  hint,
  error,
  ...choice
}: SelectProps<Value>): ReactElement {
  const field = useFieldStyles();
  const colors = useColors();
  const [open, setOpen] = useState(false);
  const shown = choice.options.find((option) => option.value === choice.value)?.label ?? t("choose");

  function choose(value: Value): void {
    setOpen(false);
    choice.onChange(value);
  }

  return (
    <FieldFrame label={choice.label} hint={hint} error={error}>
      <Touchable
        aria-label={t("labelled", { label: choice.label, value: shown })}
        aria-expanded={open}
        disabled={choice.disabled}
        onPress={() => setOpen(true)}
        style={[field.box, { paddingRight: space.md }, choice.disabled ? field.readOnly : null]}
      >
        <Text numberOfLines={1} style={field.content}>
          {shown}
        </Text>
        <ChevronDown size={18} color={colors.inkMuted} />
      </Touchable>
      {open && (
        <Dialog title={choice.label} onClose={() => setOpen(false)}>
          <RadioGroup {...choice} onChange={choose} />
        </Dialog>
      )}
    </FieldFrame>
  );
}

const useStyles = makeStyles((colors) => ({
  choice: {
    flexDirection: "row",
    alignItems: "center",
    gap: space.md,
    minHeight: touchTarget + space.xs,
    padding: space.sm,
    marginHorizontal: -space.sm,
    borderRadius: radius.md,
  },
  active: { backgroundColor: colors.surfaceMuted },
  disabled: { opacity: 0.55 },
  mark: {
    width: 24,
    height: 24,
    alignItems: "center",
    justifyContent: "center",
    borderWidth: 2,
    borderColor: colors.borderStrong,
  },
  checkbox: { borderRadius: 7 },
  radio: { borderRadius: 12 },
  checked: { backgroundColor: colors.primary, borderColor: colors.primary },
  words: { flex: 1 },
}));

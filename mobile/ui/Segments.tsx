import { radius, space, touchTarget } from "@porchlight/shared";
import type { ReactElement } from "react";
import { View } from "react-native";
import { Text } from "./Text";
import { Touchable } from "./Touchable";
import { makeStyles } from "./theme";

export interface Option<Value> {
  value: Value;
  label: string;
  description?: string;
  disabled?: boolean | string;
}

export interface ChoiceProps<Value> {
  /** Names the whole group. */
  label: string;
  options: readonly Option<Value>[];
  value: Value | undefined;
  onChange(value: Value): void;
  disabled?: boolean | string;
}

/** Two to four short choices side by side, such as a chart's span. */
export function Segments<Value extends string | number>(props: ChoiceProps<Value>): ReactElement {
  const styles = useStyles();
  return (
    <View role="radiogroup" aria-label={props.label} style={styles.well}>
      {props.options.map(({ value, label, disabled }) => (
        <Touchable
          key={value}
          role="radio"
          aria-checked={value === props.value}
          disabled={props.disabled || disabled}
          onPress={() => props.onChange(value)}
          style={styles.segment}
        >
          <View style={[styles.face, value === props.value && styles.chosenFace]}>
            <Text variant="label" color={value === props.value ? "primary" : "inkMuted"} center>
              {label}
            </Text>
          </View>
        </Touchable>
      ))}
    </View>
  );
}

/** The parts of one page. Keep the choice in the address with `useParams` and `useSetParams`. */
export function Tabs<Value extends string>(props: ChoiceProps<Value>): ReactElement {
  const styles = useStyles();
  return (
    <View role="tablist" aria-label={props.label} style={styles.tabs}>
      {props.options.map(({ value, label, disabled }) => (
        <Touchable
          key={value}
          role="tab"
          aria-selected={value === props.value}
          disabled={props.disabled || disabled}
          onPress={() => props.onChange(value)}
          style={[styles.tab, value === props.value && styles.chosenTab]}
        >
          <Text variant="strong" color={value === props.value ? "primary" : "inkMuted"} center>
            {label}
          </Text>
        </Touchable>
      ))}
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  well: { flexDirection: "row", borderRadius: radius.pill, backgroundColor: colors.surfaceMuted },
  segment: { flexGrow: 1, flexShrink: 1, minHeight: touchTarget, padding: 3, borderRadius: radius.pill },
  face: {
    flexGrow: 1,
    justifyContent: "center",
    paddingHorizontal: space.md,
    borderRadius: radius.pill,
    borderWidth: 1,
    borderColor: "transparent",
  },
  chosenFace: { backgroundColor: colors.surface, borderColor: colors.border },
  tabs: { flexDirection: "row", borderBottomWidth: 1, borderColor: colors.border },
  tab: {
    flex: 1,
    minHeight: 48,
    justifyContent: "center",
    marginBottom: -1,
    borderBottomWidth: 3,
    borderColor: "transparent",
  },
  chosenTab: { borderColor: colors.primary },
}));

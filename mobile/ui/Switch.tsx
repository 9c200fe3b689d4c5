import { touchTarget } from "@porchlight/shared";
import type { ReactElement, ReactNode } from "react";
import { View } from "react-native";
import { ChangeStatus } from "./ChangeStatus";
import { Row, type RowProps } from "./Row";
import { Text } from "./Text";
import { Touchable } from "./Touchable";
import { makeStyles } from "./theme";
import { type ChangeOptions, useChange } from "./useChange";

interface SwitchProps {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
  disabled?: boolean | string;
}

export function Switch({ label, value, onChange, disabled }: SwitchProps): ReactElement {
  const styles = useStyles();
  return (
    <Touchable
      role="switch"
      aria-label={label}
      aria-checked={value}
      disabled={disabled}
      onPress={() => onChange(!value)}
      style={[styles.target, disabled ? styles.disabled : null]}
    >
      <View style={[styles.track, value && styles.trackOn]}>
        <View style={styles.thumb} />
      </View>
    </Touchable>
  );
}

interface ToggleRowProps extends Pick<RowProps, "title" | "icon" | "leading" | "tone" | "disabled"> {
  subtitle?: ReactNode;
  /** The confirmed value. The switch moves only when this does. */
  value: boolean;
  /** Makes the call, as in `(on) => unwrap(api.POST(...))`. */
  save(value: boolean): Promise<unknown>;
  /** Asked first; false leaves the setting alone. */
  confirm?(value: boolean): boolean | Promise<boolean>;
  options?(value: boolean): ChangeOptions;
}

/** A setting that saves at once, and shows Updating, then Done! or Failed!. */
export function ToggleRow(props: ToggleRowProps): ReactElement {
  const { value, save, confirm, options, disabled, subtitle, tone, ...row } = props;
  const change = useChange();

  async function toggle(next: boolean): Promise<void> {
    if (confirm && !(await confirm(next))) return;
    await change.run(() => save(next), options?.(next));
  }

  return (
    <Row
      {...row}
      tone={value ? tone : "neutral"}
      subtitle={
        <>
          {typeof subtitle === "string" ? <Text variant="caption">{subtitle}</Text> : subtitle}
          <ChangeStatus status={change.status} />
        </>
      }
      trailing={
        <Switch label={row.title} value={value} onChange={toggle} disabled={change.busy || disabled} />
      }
    />
  );
}

const useStyles = makeStyles((colors) => ({
  target: { minHeight: touchTarget, justifyContent: "center", borderRadius: 12, paddingHorizontal: 2 },
  disabled: { opacity: 0.45 },
  track: { width: 48, height: 28, borderRadius: 14, padding: 3, backgroundColor: colors.borderStrong },
  trackOn: { backgroundColor: colors.primary, alignItems: "flex-end" },
  thumb: { width: 22, height: 22, borderRadius: 11, backgroundColor: colors.surface },
}));

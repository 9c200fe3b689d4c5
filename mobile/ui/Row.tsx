import { space } from "@porchlight/shared";
import ChevronDown from "lucide-react-native/icons/chevron-down";
import ChevronRight from "lucide-react-native/icons/chevron-right";
import ChevronUp from "lucide-react-native/icons/chevron-up";
import { type ReactElement, type ReactNode, useState } from "react";
import { View } from "react-native";
import { Card } from "./Card";
import { IconTile } from "./marks";
import { Text } from "./Text";
import { type Action, Touchable } from "./Touchable";
import { type Icon, makeStyles, type Tone, useColors } from "./theme";

export interface RowProps extends Action {
  title: string;
  /** Text, or elements such as a Badge. */
  subtitle?: ReactNode;
  icon?: Icon;
  tone?: Tone;
  /** In place of the icon. */
  leading?: ReactNode;
  /** A short value at the end of the row. */
  value?: string;
  /** Controls at the end of the row, outside its own link. */
  trailing?: ReactNode;
  /** Set on a row that opens and closes what follows it. */
  expanded?: boolean;
}

/** A line in a Card. With `to` or `onPress` it is a link or a button. */
export function Row(props: RowProps): ReactElement {
  const { title, subtitle, icon, tone, leading, value, trailing, expanded, ...action } = props;
  const styles = useStyles();
  const colors = useColors();
  const pressable = Boolean(action.to || action.onPress);
  const Chevron = expanded === undefined ? ChevronRight : expanded ? ChevronUp : ChevronDown;
  const content = (
    <>
      {leading ?? (icon && <IconTile icon={icon} tone={action.disabled ? "neutral" : tone} />)}
      <View style={styles.words}>
        <Text variant="strong" color={action.disabled ? "inkMuted" : "ink"}>
          {title}
        </Text>
        {typeof subtitle === "string"
          ? subtitle !== "" && <Text variant="caption">{subtitle}</Text>
          : subtitle}
      </View>
      {value !== undefined && (
        <Text variant="caption" selectable={!pressable} style={styles.value}>
          {value}
        </Text>
      )}
      {pressable && !trailing && <Chevron size={18} color={colors.borderStrong} />}
    </>
  );
  const main = [styles.main, trailing ? styles.beforeTrailing : null];
  return (
    <View style={styles.row}>
      {pressable ? (
        <Touchable
          {...action}
          aria-expanded={expanded}
          style={main}
          activeStyle={trailing ? styles.dimmed : styles.active}
        >
          {content}
        </Touchable>
      ) : (
        <View style={main}>{content}</View>
      )}
      {trailing ? <View style={styles.trailing}>{trailing}</View> : null}
    </View>
  );
}

/** A card of rows that starts closed. */
export function Disclosure(
  props: Pick<RowProps, "title" | "subtitle" | "icon"> & { children: ReactNode },
): ReactElement {
  const { children, ...row } = props;
  const [open, setOpen] = useState(false);
  return (
    <Card rows>
      <Row {...row} tone="neutral" expanded={open} onPress={() => setOpen(!open)} />
      {open && children}
    </Card>
  );
}

const useStyles = makeStyles((colors) => ({
  row: { flexDirection: "row", alignItems: "center" },
  main: {
    flex: 1,
    minWidth: 0,
    flexDirection: "row",
    alignItems: "center",
    gap: space.md,
    minHeight: 56,
    paddingVertical: space.md,
    paddingHorizontal: space.lg,
  },
  beforeTrailing: { paddingRight: space.sm },
  active: { backgroundColor: colors.surfaceMuted },
  dimmed: { opacity: 0.9 },
  words: { flex: 1, minWidth: 0, gap: 2, alignItems: "flex-start" },
  value: { maxWidth: "55%", textAlign: "right" },
  trailing: { flexDirection: "row", alignItems: "center", gap: space.sm, paddingRight: space.lg },
}));

import { radius, space, touchTarget } from "@porchlight/shared";
import { Children, isValidElement, type ReactElement, type ReactNode } from "react";
import { type StyleProp, View, type ViewStyle } from "react-native";
import { Stack } from "./layout";
import { Text } from "./Text";
import { makeStyles } from "./theme";

interface CardProps {
  title?: string;
  subtitle?: string;
  /** Beside the title: usually a small quiet Button. */
  action?: ReactNode;
  /** For Rows: no padding, and a line between the children. */
  rows?: boolean;
  style?: StyleProp<ViewStyle>;
  children?: ReactNode;
}

export function Card({ title, subtitle, action, rows, style, children }: CardProps): ReactElement {
  const styles = useStyles();
  return (
    <View style={[styles.card, style]} {...(title && { role: "region", "aria-label": title })}>
      {title && (
        <View style={styles.header}>
          <Stack grow gap="xs" style={styles.titles}>
            <Text variant="heading" level={2}>
              {title}
            </Text>
            {subtitle && <Text variant="caption">{subtitle}</Text>}
          </Stack>
          {action}
        </View>
      )}
      {rows ? (
        <Rows>{children}</Rows>
      ) : (
        <Stack style={[styles.body, title ? styles.underTitle : null]}>{children}</Stack>
      )}
    </View>
  );
}

/** Draws a line between its children. Card does this itself when given `rows`. */
export function Rows({ children }: { children: ReactNode }): ReactNode {
  const styles = useStyles();
  return Children.toArray(children).map((child, index) => (
    <View key={isValidElement(child) ? child.key : index} style={index > 0 && styles.ruled}>
      {child}
    </View>
  ));
}

/** One row's share of a card, for a ListPage, which draws only the rows in view. */
export function CardSlice(props: { first: boolean; last: boolean; children: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <View style={[styles.card, !props.first && styles.openTop, !props.last && styles.openBottom]}>
      {props.children}
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  card: {
    backgroundColor: colors.surface,
    borderRadius: radius.lg,
    borderWidth: 1,
    borderColor: colors.border,
    overflow: "hidden",
  },
  header: {
    flexDirection: "row",
    alignItems: "center",
    minHeight: touchTarget + space.sm,
    paddingTop: space.sm,
    paddingLeft: space.lg,
    paddingRight: space.sm,
  },
  titles: { paddingVertical: space.sm, paddingRight: space.sm },
  body: { padding: space.lg, flexGrow: 1 },
  underTitle: { paddingTop: space.sm },
  ruled: { borderTopWidth: 1, borderColor: colors.border },
  openTop: { borderTopLeftRadius: 0, borderTopRightRadius: 0 },
  openBottom: { borderBottomLeftRadius: 0, borderBottomRightRadius: 0, borderBottomWidth: 0 },
}));

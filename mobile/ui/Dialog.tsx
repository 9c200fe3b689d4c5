import { radius, space } from "@porchlight/shared";
import X from "lucide-react-native/icons/x";
import type { ReactElement, ReactNode } from "react";
import { ActivityIndicator, ScrollView, StyleSheet, View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";
import { Overlay } from "../platform/Overlay";
import { IconButton } from "./Button";
import { Stack } from "./layout";
import { Rise } from "./Rise";
import { t } from "./strings";
import { Text } from "./Text";
import { floatingShadow, makeStyles, useColors, useLayout } from "./theme";

interface DialogProps {
  title: string;
  description?: string;
  onClose(): void;
  /** Buttons, the main one first. */
  actions?: ReactNode;
  /** For Rows: the content runs from edge to edge. */
  rows?: boolean;
  /** On a large screen, hangs from the header's right corner like a menu. */
  corner?: boolean;
  children?: ReactNode;
}

/** A sheet on a phone and a box elsewhere. It is open while it is rendered: `{open && <Dialog />}`. */
export function Dialog({
  title,
  description,
  onClose,
  actions,
  rows,
  corner,
  children,
}: DialogProps): ReactElement {
  const styles = useStyles();
  const { compact } = useLayout();
  const insets = useSafeAreaInsets();
  const place = compact ? styles.atBottom : corner ? styles.inCorner : styles.inMiddle;
  const shape = compact ? [styles.sheet, { paddingBottom: insets.bottom + space.lg }] : styles.box;
  return (
    <Overlay label={title} onClose={onClose}>
      <View style={[styles.scrim, place]}>
        <View
          style={StyleSheet.absoluteFill}
          onStartShouldSetResponder={() => true}
          onResponderRelease={onClose}
        />
        <Rise style={[styles.panel, shape, corner && !compact && styles.menu]}>
          <View style={styles.header}>
            <Text variant="heading" level={2} style={styles.title}>
              {title}
            </Text>
            <IconButton icon={X} label={t("close")} onPress={onClose} />
          </View>
          <ScrollView keyboardShouldPersistTaps="handled" style={styles.scroller}>
            {description && (
              <Text color="inkMuted" style={styles.description}>
                {description}
              </Text>
            )}
            {children &&
              (rows ? (
                <View style={styles.rows}>{children}</View>
              ) : (
                <Stack style={styles.body}>{children}</Stack>
              ))}
          </ScrollView>
          {actions && <View style={[styles.actions, !compact && styles.actionsInLine]}>{actions}</View>}
        </Rise>
      </View>
    </Overlay>
  );
}

/** Covers the app while something must finish. */
export function LoadingOverlay(props: {
  message?: string;
  detail?: string;
  action?: ReactNode;
}): ReactElement {
  const { message = t("pleaseWait"), detail, action } = props;
  const styles = useStyles();
  const colors = useColors();
  return (
    <Overlay label={message} onClose={() => {}}>
      <View style={[styles.scrim, styles.inMiddle]}>
        <Stack align="center" gap="md" style={[styles.panel, styles.box, styles.waiting]}>
          <ActivityIndicator aria-hidden size="large" color={colors.primary} />
          <Text variant="heading" center>
            {message}
          </Text>
          {detail && (
            <Text variant="caption" center>
              {detail}
            </Text>
          )}
          {action}
        </Stack>
      </View>
    </Overlay>
  );
}

const useStyles = makeStyles((colors) => ({
  scrim: { flex: 1, backgroundColor: colors.scrim },
  atBottom: { justifyContent: "flex-end" },
  inMiddle: { justifyContent: "center", alignItems: "center", padding: space.xl },
  inCorner: {
    alignItems: "flex-end",
    paddingTop: 72,
    paddingRight: space.xl,
    backgroundColor: "transparent",
  },
  panel: { width: "100%", maxHeight: "88%", backgroundColor: colors.surface, boxShadow: floatingShadow },
  sheet: { borderTopLeftRadius: radius.xl, borderTopRightRadius: radius.xl },
  box: { maxWidth: 460, borderRadius: radius.xl, paddingBottom: space.lg },
  menu: { maxWidth: 360, borderWidth: 1, borderColor: colors.border },
  waiting: { maxWidth: 340, padding: space.xxl, paddingBottom: space.xl },
  header: {
    flexDirection: "row",
    alignItems: "center",
    paddingTop: space.md,
    paddingLeft: space.xl,
    paddingRight: space.md,
  },
  title: { flex: 1, paddingVertical: space.sm },
  scroller: { flexGrow: 0 },
  description: { paddingHorizontal: space.xl, paddingBottom: space.sm },
  body: { paddingHorizontal: space.xl, paddingVertical: space.sm },
  rows: { paddingHorizontal: space.sm },
  actions: { gap: space.sm, paddingHorizontal: space.xl, paddingTop: space.lg, paddingBottom: space.sm },
  actionsInLine: { flexDirection: "row-reverse", flexWrap: "wrap" },
}));

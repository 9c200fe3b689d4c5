import { radius, space, touchTarget } from "@porchlight/shared";
import CircleAlert from "lucide-react-native/icons/circle-alert";
import CircleCheck from "lucide-react-native/icons/circle-check";
import Info from "lucide-react-native/icons/info";
import TriangleAlert from "lucide-react-native/icons/triangle-alert";
import X from "lucide-react-native/icons/x";
import type { ReactElement } from "react";
import { StyleSheet, View } from "react-native";
import { IconButton } from "./Button";
import { t } from "./strings";
import { Text } from "./Text";
import { type Action, Touchable } from "./Touchable";
import { type Icon, type Tone, useTone } from "./theme";
import type { ToastType } from "./toast";

export const noticeLooks: Record<ToastType, { icon: Icon; tone: Tone }> = {
  success: { icon: CircleCheck, tone: "success" },
  error: { icon: CircleAlert, tone: "danger" },
  warning: { icon: TriangleAlert, tone: "amber" },
  info: { icon: Info, tone: "primary" },
};

interface BannerProps {
  message: string;
  level?: ToastType;
  icon?: Icon;
  action?: Action & { label: string };
  onDismiss?: () => void;
  /** Edge to edge, under the app's header. */
  strip?: boolean;
}

export function Banner({
  message,
  level = "info",
  icon,
  action,
  onDismiss,
  strip,
}: BannerProps): ReactElement {
  const { ink, fill } = useTone(noticeLooks[level].tone);
  const Glyph = icon ?? noticeLooks[level].icon;
  return (
    <View
      role={level === "error" ? "alert" : "status"}
      style={[styles.banner, strip ? styles.strip : styles.inset, { backgroundColor: fill }]}
    >
      <Glyph size={18} color={ink} />
      <Text variant="caption" style={[styles.message, !strip && styles.fill, { color: ink }]}>
        {message}
      </Text>
      {action && (
        <Touchable to={action.to} onPress={action.onPress} disabled={action.disabled} style={styles.action}>
          <Text variant="label" center style={{ color: ink, textDecorationLine: "underline" }}>
            {action.label}
          </Text>
        </Touchable>
      )}
      {onDismiss && <IconButton icon={X} label={t("dismiss")} onPress={onDismiss} style={styles.dismiss} />}
    </View>
  );
}

const styles = StyleSheet.create({
  banner: { flexDirection: "row", alignItems: "center", gap: space.md, paddingHorizontal: space.lg },
  inset: { borderRadius: radius.md },
  strip: { justifyContent: "center" },
  message: { flexShrink: 1, paddingVertical: space.md, fontWeight: "500" },
  fill: { flex: 1 },
  action: { minHeight: touchTarget, justifyContent: "center", maxWidth: "40%" },
  dismiss: { marginRight: -space.md },
});

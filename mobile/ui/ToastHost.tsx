import { palettes, radius, space } from "@porchlight/shared";
import X from "lucide-react-native/icons/x";
import { type ReactElement, useEffect } from "react";
import { AccessibilityInfo, View } from "react-native";
import { noticeLooks } from "./Banner";
import { IconButton } from "./Button";
import { IconTile } from "./marks";
import { Rise } from "./Rise";
import { t } from "./strings";
import { Text } from "./Text";
import { floatingShadow, makeStyles } from "./theme";
import { dismissToast, footerHeight, type Toast, toasts } from "./toast";

/** Floats over the bottom of its parent. Taps pass through all but the close button. */
export function ToastHost(): ReactElement {
  const styles = useStyles();
  return (
    <View aria-live="polite" style={[styles.host, { bottom: footerHeight.useValue() + space.lg }]}>
      {toasts.useValue().map((shown) => (
        <ToastCard key={shown.id} {...shown} />
      ))}
    </View>
  );
}

function ToastCard({ id, type, title, description, duration = 10_000 }: Toast): ReactElement {
  const styles = useStyles();
  useEffect(() => {
    AccessibilityInfo.announceForAccessibility(title);
    const timer = setTimeout(() => dismissToast(id), duration);
    return () => clearTimeout(timer);
  }, [id, title, duration]);

  return (
    <Rise role={type === "error" ? "alert" : "status"} style={styles.toast}>
      <View style={styles.message}>
        <IconTile {...noticeLooks[type]} size={32} />
        <View style={styles.words}>
          <Text variant="label">{title}</Text>
          {description && <Text variant="caption">{description}</Text>}
        </View>
      </View>
      <IconButton icon={X} label={t("dismiss")} onPress={() => dismissToast(id)} />
    </Rise>
  );
}

const useStyles = makeStyles((colors) => ({
  host: {
    position: "absolute",
    left: space.lg,
    right: space.lg,
    alignItems: "center",
    gap: space.sm,
    pointerEvents: "box-none",
  },
  toast: {
    flexDirection: "row",
    alignItems: "center",
    width: "100%",
    maxWidth: 440,
    paddingRight: space.xs,
    borderRadius: radius.lg,
    borderWidth: 1,
    borderColor: colors === palettes.dark ? colors.borderStrong : colors.border,
    backgroundColor: colors.surface,
    boxShadow: floatingShadow,
    pointerEvents: "box-none",
  },
  message: {
    flex: 1,
    flexDirection: "row",
    alignItems: "center",
    gap: space.md,
    padding: space.md,
    pointerEvents: "none",
  },
  words: { flex: 1 },
}));

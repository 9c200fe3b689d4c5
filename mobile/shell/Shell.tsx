import type { ReactElement, ReactNode } from "react";
import { KeyboardAvoidingView, useWindowDimensions, View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";
import { OverlayHost } from "../platform/Overlay";
import { useConfig, useRouters, useSession } from "../session";
import { Inline, Logo, makeStyles, space, Text } from "../ui";
import { ConfirmHost } from "../ui/ConfirmHost";
import { ToastHost } from "../ui/ToastHost";
import { Banners } from "./Banners";
import { MainNavigation } from "./MainNavigation";
import { Menu } from "./Menu";
import { RouterPicker } from "./RouterPicker";
import { t } from "./strings";

/** The width at which the whole navigation fits in the header. */
const roomyWidth = 1160;

/** What surrounds every screen. A visitor gets only the toasts and dialogs. */
export function Shell({ children }: { children: ReactNode }): ReactElement {
  const styles = useStyles();
  const insets = useSafeAreaInsets();
  const signedIn = useSession() !== null;
  const { width, fontScale } = useWindowDimensions();
  const roomy = width / fontScale >= roomyWidth;
  const bottomBar = signedIn && !roomy;
  // Read here so that a server with missing settings stops at the 500 page, whatever the screen.
  useConfig();

  const safeArea = { paddingTop: insets.top, paddingLeft: insets.left, paddingRight: insets.right };
  return (
    <OverlayHost>
      <View style={[styles.window, safeArea]}>
        {signedIn && <Header roomy={roomy} />}
        {signedIn && <Banners />}
        <KeyboardAvoidingView behavior="padding" style={styles.content}>
          {children}
          <ToastHost />
        </KeyboardAvoidingView>
        <View style={[bottomBar && styles.bottomBar, { paddingBottom: insets.bottom }]}>
          {bottomBar && <MainNavigation inHeader={false} />}
        </View>
      </View>
      <ConfirmHost />
    </OverlayHost>
  );
}

function Header({ roomy }: { roomy: boolean }): ReactElement {
  const styles = useStyles();
  const { router } = useRouters();
  return (
    <View role="banner" style={[styles.header, roomy && styles.roomyHeader]}>
      <Inline grow gap="xs">
        <Logo />
        {router && !roomy ? (
          <RouterPicker router={router} />
        ) : (
          <Text variant="heading" style={styles.wordmark}>
            {t("product")}
          </Text>
        )}
      </Inline>
      {roomy && <MainNavigation inHeader />}
      <Inline grow={roomy} gap="xs" justify="flex-end">
        {router && roomy && <RouterPicker router={router} />}
        <Menu />
      </Inline>
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  window: { flex: 1, backgroundColor: colors.ground },
  header: {
    flexDirection: "row",
    alignItems: "center",
    gap: space.sm,
    minHeight: 56,
    paddingLeft: space.lg,
    paddingRight: space.sm,
  },
  roomyHeader: {
    minHeight: 68,
    paddingLeft: space.xl,
    paddingRight: space.lg,
    borderBottomWidth: 1,
    borderColor: colors.border,
    backgroundColor: colors.surface,
  },
  wordmark: { marginLeft: 6 },
  content: { flex: 1 },
  bottomBar: { borderTopWidth: 1, borderColor: colors.border, backgroundColor: colors.surface },
}));

import { routes } from "@porchlight/shared";
import LifeBuoy from "lucide-react-native/icons/life-buoy";
import LogOut from "lucide-react-native/icons/log-out";
import MenuIcon from "lucide-react-native/icons/menu";
import Settings from "lucide-react-native/icons/settings";
import UserRound from "lucide-react-native/icons/user-round";
import { type ReactElement, useState } from "react";
import { go } from "../navigation/go";
import { whenFreeToLeave } from "../navigation/leaveGuard";
import { signOut, useRouters, useSession } from "../session";
import { type Action, Dialog, IconButton, Row } from "../ui";
import { t } from "./strings";

export function Menu(): ReactElement {
  const session = useSession();
  const { router } = useRouters();
  const [open, setOpen] = useState(false);

  const link = (to: string): Action => ({
    to,
    onPress() {
      setOpen(false);
      go(to);
    },
  });

  function logOut(): void {
    setOpen(false);
    whenFreeToLeave(signOut);
  }

  return (
    <>
      <IconButton icon={MenuIcon} label={t("menu")} onPress={() => setOpen(true)} />
      {open && (
        <Dialog rows corner title={t("menu")} onClose={() => setOpen(false)}>
          {router && <Row icon={Settings} title={t("settings")} {...link(routes.settings)} />}
          <Row
            icon={UserRound}
            title={t("account")}
            subtitle={session?.email}
            {...link(router ? routes.account : routes.accountWithoutRouter)}
          />
          <Row icon={LifeBuoy} title={t("help")} {...link(routes.help)} />
          <Row icon={LogOut} tone="neutral" title={t("logOut")} onPress={logOut} />
        </Dialog>
      )}
    </>
  );
}

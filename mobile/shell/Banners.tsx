import { pathTo } from "@porchlight/shared";
import CloudOff from "lucide-react-native/icons/cloud-off";
import UserRoundCog from "lucide-react-native/icons/user-round-cog";
import type { ReactElement } from "react";
import { BillingBanner } from "../features/billing/BillingBanner";
import { PushBanner } from "../features/push/PushBanner";
import { api, isOnline, type Router, syncOf, useConfig, useRouters, useSession } from "../session";
import { Banner, confirm } from "../ui";
import { AccountMessage } from "./AccountMessage";
import { updateMessage } from "./firmwareUpdate";
import { t } from "./strings";

/** What the owner should know on every screen. */
export function Banners(): ReactElement {
  const session = useSession();
  const { router, unreachable } = useRouters();
  return (
    <>
      {session?.impersonated && <ImpersonationBanners email={session.email} />}
      <AccountMessage />
      <PushBanner />
      <BillingBanner />
      {unreachable && <Banner strip level="warning" icon={CloudOff} message={t("unreachable")} />}
      {router && !unreachable && <RouterBanners router={router} />}
    </>
  );
}

/** Staff are told whose home this is, and whether it is a real one. */
function ImpersonationBanners({ email }: { email: string }): ReactElement {
  const config = useConfig();

  async function end(): Promise<void> {
    const question = { title: t("endSessionTitle"), description: t("endSessionDescription") };
    if (await confirm({ ...question, confirmLabel: t("endSession") })) await api.endImpersonation();
  }

  return (
    <>
      {config?.environment === "prod" && <Banner strip level="error" message={t("production")} />}
      <Banner
        strip
        level="warning"
        icon={UserRoundCog}
        message={t("impersonating", { email })}
        action={{ label: t("endSession"), onPress: end }}
      />
    </>
  );
}

function RouterBanners({ router }: { router: Router }): ReactElement {
  const update = updateMessage(router);
  const offline = !isOnline(router);
  const waiting = syncOf(router).some((section) => section.waiting);
  const help = { label: t("whatToDo"), to: pathTo("helpArticle", { article: "offline" }) };
  return (
    <>
      {update && <Banner strip message={update} />}
      {offline && !update && <Banner strip level="error" message={t("routerOffline")} action={help} />}
      {offline && waiting && <Banner strip level="warning" message={t("changeWaiting")} />}
    </>
  );
}

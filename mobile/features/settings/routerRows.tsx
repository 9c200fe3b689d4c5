import { formatRelative, formatTime, routes } from "@porchlight/shared";
import Activity from "lucide-react-native/icons/activity";
import Clock from "lucide-react-native/icons/clock";
import RouterIcon from "lucide-react-native/icons/router";
import type { ReactElement, ReactNode } from "react";
import { isOnline, type Router } from "../../session";
import { Row } from "../../ui";
import { t } from "./strings";
import { cityOf } from "./timeZones";

// The rows that Home and Settings share.

export function NameRow({ router }: { router: Router }): ReactElement {
  return <Row icon={RouterIcon} title={t("routerName")} subtitle={router.name} to={routes.settingsRename} />;
}

export function TimeZoneRow({ router: { timezone } }: { router: Router }): ReactElement {
  const subtitle = t("zoneAndTime", {
    zone: cityOf(timezone),
    time: formatTime(Date.now() / 1000, timezone),
  });
  return <Row icon={Clock} title={t("timeZone")} subtitle={subtitle} to={routes.settingsTimezone} />;
}

export function StatusRow({ router, trailing }: { router: Router; trailing?: ReactNode }): ReactElement {
  const online = isOnline(router);
  const { since } = router.services.online;
  const when = Date.now() / 1000 - since < 60 ? t("justNow") : formatRelative(since);
  return (
    <Row
      icon={Activity}
      tone={online ? "success" : "danger"}
      title={t(online ? "online" : "down")}
      subtitle={t(online ? "onlineSince" : "downSince", { when })}
      trailing={trailing}
    />
  );
}

import { formatDateTime } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useRouter } from "../../session";
import { Card, Row } from "../../ui";
import type { Device } from "./devices";
import { t } from "./strings";

function connectionOf({ connection }: Device): string {
  if (connection === "wired") return t("wired");
  return connection && t("wifi", { band: Number.parseFloat(connection) });
}

export function DeviceFacts({ device }: { device: Device }): ReactElement {
  const { timezone } = useRouter();
  const facts = [
    [t("ipv4"), device.ip.ip4],
    [t("mac"), device.mac.toUpperCase()],
    [t("brand"), device.randomised_mac ? t("brandHidden") : device.brand],
    [t("hostname"), device.hostname],
    [t("connection"), connectionOf(device)],
    [t("network"), t(device.guest ? "guestNetwork" : "mainNetwork")],
    [t("publicIpv4"), device.ext_ip.ip4],
    [t(device.online ? "onlineSince" : "lastSeenAt"), formatDateTime(device.online_since, timezone)],
    [t("firstSeen"), formatDateTime(device.discovered, timezone)],
  ] as const;
  return (
    <Card rows>
      {facts.map(([title, value]) => (
        <Row key={title} title={title} value={value || t("unknown")} />
      ))}
    </Card>
  );
}

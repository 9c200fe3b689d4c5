import { routes, unwrap } from "@porchlight/shared";
import Globe from "lucide-react-native/icons/globe-lock";
import MegaphoneOff from "lucide-react-native/icons/megaphone-off";
import Router from "lucide-react-native/icons/router";
import ShieldCheck from "lucide-react-native/icons/shield-check";
import type { ReactElement } from "react";
import { api, useOfflineReason, useRouter } from "../../session";
import { Card, confirm, Row, ToggleRow } from "../../ui";
import { type Device, hasOwnPause } from "./devices";
import { t } from "./strings";
import { type DeviceSwitch, standingOf } from "./switches";

const icons = { "device-protection": ShieldCheck, vpn: Globe, adblocking: MegaphoneOff };

export function DeviceSwitches({ device }: { device: Device }): ReactElement {
  const router = useRouter();
  const offline = useOfflineReason();
  const paused = hasOwnPause(device) ? t("whilePaused") : undefined;

  const toggle = (service: DeviceSwitch): ReactElement => {
    const { on, obstacle } = standingOf(service, device, router);
    const mayChange = (next: boolean): boolean | Promise<boolean> =>
      next ||
      service !== "device-protection" ||
      confirm({ title: t("unprotectTitle"), description: t("unprotectAbout") });
    return (
      <ToggleRow
        icon={icons[service]}
        title={t(service)}
        subtitle={obstacle ?? t(`${service}About`)}
        value={on}
        disabled={offline ?? paused ?? obstacle}
        confirm={mayChange}
        save={(setting) =>
          unwrap(api.POST("/v1/device/setting", { body: { id: device.id, service, setting } }))
        }
        options={() => ({ failure: t("updateFailed") })}
      />
    );
  };

  return (
    <Card rows title={t("protection")} subtitle={paused}>
      {toggle("device-protection")}
      {toggle("vpn")}
      {toggle("adblocking")}
      <Row
        icon={Router}
        tone="neutral"
        title={t("security")}
        subtitle={t("securityAbout")}
        to={routes.security}
      />
    </Card>
  );
}

import { unwrap } from "@porchlight/shared";
import GlobeLock from "lucide-react-native/icons/globe-lock";
import MegaphoneOff from "lucide-react-native/icons/megaphone-off";
import ShieldAlert from "lucide-react-native/icons/shield-alert";
import Unplug from "lucide-react-native/icons/unplug";
import type { ReactElement } from "react";
import { api, routersKey, useOfflineReason, useRouter } from "../../session";
import { ToggleRow } from "../../ui";
import { t } from "./strings";

const icons = { vpn: GlobeLock, "vpn-killswitch": Unplug, malware: ShieldAlert, adblocking: MegaphoneOff };

interface ServiceToggleProps {
  service: keyof typeof icons;
  /** Why it cannot be changed, besides an offline router. */
  disabled?: string | false;
}

export function ServiceToggle({ service, disabled }: ServiceToggleProps): ReactElement {
  const { id, services } = useRouter();
  return (
    <ToggleRow
      icon={icons[service]}
      title={t(service)}
      subtitle={t(`about${service}`)}
      value={services[service].state}
      disabled={useOfflineReason() ?? disabled}
      save={(state) => unwrap(api.POST("/v1/adapter/cfg/service", { body: { id, service, state } }))}
      options={() => ({ reread: [routersKey] })}
    />
  );
}

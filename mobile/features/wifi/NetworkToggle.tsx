import Users from "lucide-react-native/icons/users-round";
import Wifi from "lucide-react-native/icons/wifi";
import type { ReactElement } from "react";
import { useOfflineReason, useRouter } from "../../session";
import { confirm, ToggleRow } from "../../ui";
import { type NetworkName, primaryNetworks, saveNetwork, settingsOf } from "./networks";
import { t } from "./strings";

/** Switches one network at once. Only turning a main band off asks first. */
export function NetworkToggle({ network }: { network: NetworkName }): ReactElement {
  const router = useRouter();
  const offline = useOfflineReason();
  const { enabled, ssid } = settingsOf(router, network);
  const guest = network === "guest";

  function confirmOff(): Promise<boolean> {
    const last = primaryNetworks(router).every(
      (other) => other === network || !settingsOf(router, other).enabled,
    );
    return confirm({
      title: t("turnOffTitle", { network: t(network) }),
      description: t(last ? "turnOffLast" : "turnOff"),
      confirmLabel: t("turnOffLabel"),
    });
  }

  return (
    <ToggleRow
      icon={guest ? Users : Wifi}
      title={t(network)}
      subtitle={t(`about${network}`)}
      value={enabled}
      disabled={offline ?? (ssid === "" && t("needsName"))}
      confirm={(on) => on || guest || confirmOff()}
      save={(on) => saveNetwork(router, network, { enabled: on })}
      options={() => ({ failure: t(guest ? "guestFailed" : "saveFailed") })}
    />
  );
}

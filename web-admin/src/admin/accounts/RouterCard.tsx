import { Anchor, Tabs } from "@mantine/core";
import { formatDate, pathTo } from "@porchlight/shared";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { Notice } from "../../ui/Notice";
import { Card, Facts } from "../ui/layout";
import { Moment } from "../ui/Moment";
import { DeviceTable, ProfileTable } from "./Household";
import { Presence } from "./Presence";
import { RouterActions, RouterDeletions } from "./RouterActions";
import type { RouterRecord } from "./record";
import { StateTable } from "./StateTable";

export function RouterCard({ router }: { router: RouterRecord }): ReactNode {
  const { t } = useTranslation("admin");
  const { subscription } = router;
  return (
    <Card title={router.name} aside={<Presence online={router.online} offlineTone="danger" />}>
      {router.waiting && <Notice tone="amber">{t("router.waiting")}</Notice>}
      {router.troubles.map((trouble) => (
        <Notice key={trouble} tone="amber">
          {trouble}
        </Notice>
      ))}
      <Facts
        facts={[
          [
            t(router.online ? "router.connected" : "router.lastSeen"),
            <Moment key="seen" at={router.online_chk} />,
          ],
          [
            t("router.plan"),
            subscription
              ? `${subscription.product_name} (${subscription.status})`
              : t(router.subscribed ? "router.unlimited" : "router.free"),
          ],
          [
            t(subscription?.cancel_at_period_end ? "router.planEnds" : "router.planRenews"),
            subscription && formatDate(subscription.current_period_end),
          ],
          [t("router.version"), `${router.fw_status.fw.os.version} (${router.fw_status.release_channel})`],
          [t("router.type"), router.type],
          [t("router.timezone"), router.timezone],
          [t("router.claimed"), formatDate(router.claimed)],
          [t("router.address"), router.address],
          [
            t("mac"),
            <Anchor
              key="mac"
              component={Link}
              href={pathTo("adminMacFlags", { mac: router.mac })}
              underline="always"
              className="monospace"
            >
              {router.mac}
            </Anchor>,
          ],
          [t("router.id"), <code key="id">{router.id}</code>],
        ]}
      />
      <RouterActions router={router} />
      <Tabs defaultValue="devices" keepMounted={false}>
        <Tabs.List mb="xs">
          <Tabs.Tab value="devices">{t("devices.tab", { count: router.devices.length })}</Tabs.Tab>
          <Tabs.Tab value="profiles">{t("profiles.tab", { count: router.profiles.length })}</Tabs.Tab>
          <Tabs.Tab value="states">{t("states.title")}</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="devices">
          <DeviceTable router={router} />
        </Tabs.Panel>
        <Tabs.Panel value="profiles">
          <ProfileTable router={router} />
        </Tabs.Panel>
        <Tabs.Panel value="states">
          <StateTable subject={router} />
        </Tabs.Panel>
      </Tabs>
      <RouterDeletions router={router} />
    </Card>
  );
}

import { Badge, Button, Drawer, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { formatDate, unwrap } from "@porchlight/shared";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { DataTable } from "../ui/DataTable";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import { Presence } from "./Presence";
import type { RouterRecord } from "./record";
import { StateTable, type Subject } from "./StateTable";

export function DeviceTable({ router }: { router: RouterRecord }): ReactNode {
  const { t } = useTranslation("admin");
  const profileNames = new Map(router.profiles.map(({ id, name }) => [id, name]));
  return (
    <DataTable
      label={t("devices.title")}
      rows={router.devices.map((device) => ({ ...device, name: device.name || device.mac }))}
      rowKey={({ id }) => id}
      empty={t("devices.none")}
      columns={[
        {
          header: t("devices.device"),
          cell: ({ name, mac, ip }) => (
            <>
              {name}
              <div className="muted">{[mac, ip].filter(Boolean).join(" · ")}</div>
            </>
          ),
        },
        { header: t("profiles.profile"), cell: ({ profile }) => profileNames.get(profile) },
        {
          header: t("devices.connection"),
          cell: ({ connection, guest }) =>
            [connection, guest && t("devices.guest")].filter(Boolean).join(", "),
        },
        {
          header: t("status"),
          cell: ({ online, blocked }) => (
            <Group gap={4}>
              <Presence online={online} offlineTone="neutral" />
              {blocked && (
                <Badge variant="light" size="lg" color="amber">
                  {t(`devices.blockedBy.${blocked.by}`)}
                </Badge>
              )}
            </Group>
          ),
        },
        {
          header: t("actions"),
          kind: "actions",
          cell: (device) => <RowActions subject={device} kind="devices" />,
        },
      ]}
    />
  );
}

export function ProfileTable({ router }: { router: RouterRecord }): ReactNode {
  const { t } = useTranslation("admin");
  const deviceCounts = new Map<string, number>();
  for (const { profile } of router.devices) deviceCounts.set(profile, (deviceCounts.get(profile) ?? 0) + 1);
  return (
    <>
      <DataTable
        label={t("profiles.title")}
        rows={router.profiles}
        rowKey={({ id }) => id}
        empty={t("profiles.none")}
        columns={[
          { header: t("profiles.profile"), cell: ({ name }) => name },
          {
            header: t("created"),
            cell: ({ system, created }) => (system ? t("profiles.system") : formatDate(created)),
          },
          { header: t("devices.title"), kind: "number", cell: ({ id }) => deviceCounts.get(id) ?? 0 },
          {
            header: t("actions"),
            kind: "actions",
            cell: (profile) => (
              <RowActions
                subject={profile}
                kind="profiles"
                keep={profile.system || deviceCounts.has(profile.id)}
              />
            ),
          },
        ]}
      />
      <p className="muted">{t("profiles.deleteRule")}</p>
    </>
  );
}

function RowActions({
  subject,
  kind,
  keep,
}: {
  subject: Subject;
  kind: "devices" | "profiles";
  keep?: boolean;
}): ReactNode {
  const { t } = useTranslation("admin");
  const [statesOpen, states] = useDisclosure();
  const { id, name } = subject;
  return (
    <>
      {!keep && (
        <DialogButton
          label={t("delete")}
          title={t(`${kind}.deleteTitle`, { name })}
          variant="subtle"
          color="danger"
          px="sm"
        >
          <DialogForm
            submit={t("delete")}
            run={() => unwrap(api.POST("/v1/admin/deleteprofiles", { body: { id } }))}
            done={t("deleted", { name })}
            failed={t(`${kind}.deleteFailed`)}
            danger
          >
            <Text>{t(`${kind}.deleteBody`)}</Text>
          </DialogForm>
        </DialogButton>
      )}
      <Button variant="subtle" px="sm" onClick={states.open}>
        {t("states.title")}
      </Button>
      <Drawer
        opened={statesOpen}
        onClose={states.close}
        position="right"
        size="44rem"
        padding="lg"
        title={t("states.of", { name })}
        closeButtonProps={{ "aria-label": t("close"), size: "lg" }}
      >
        <StateTable subject={subject} />
      </Drawer>
    </>
  );
}

import { pathTo, unwrap, validateDeviceName } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useController, useForm } from "react-hook-form";
import { api } from "../../session";
import { Card, EditPage, Loaded, TextField } from "../../ui";
import { keptForADay } from "../profiles/icons";
import type { Device } from "./devices";
import { iconOf, labelOf } from "./deviceTypes";
import { IconChoices } from "./IconChoices";
import { t } from "./strings";
import { WithDevice } from "./WithDevice";

export default function IdentifyScreen(): ReactElement {
  return (
    <WithDevice>{(device, { devices }) => <IdentifyForm device={device} devices={devices} />}</WithDevice>
  );
}

function IdentifyForm({ device, devices }: { device: Device; devices: Device[] }): ReactElement {
  const form = useForm({ mode: "onChange", defaultValues: { name: device.name, type: device.type } });
  const { field: type } = useController({ control: form.control, name: "type" });
  const types = useQuery({
    queryKey: ["deviceTypes"],
    queryFn: () => unwrap(api.GET("/v1/device/types")),
    ...keptForADay,
  });
  // A host name need not obey the rule for names, so one that is left alone is neither checked nor sent.
  const typedName = (name: string): string | undefined => (name === device.name ? undefined : name);

  function validateName(name: string): string | undefined {
    if (typedName(name) === undefined) return undefined;
    const key = name.trim().toLowerCase();
    const taken = devices.some(
      (other) => other !== device && other.name !== other.hostname && other.name.toLowerCase() === key,
    );
    return validateDeviceName(name) ?? (taken ? t("nameTaken") : undefined);
  }

  return (
    <EditPage
      title={t("identifyTitle")}
      subtitle={[device.brand, device.ip.ip4, device.mac.toUpperCase()].filter(Boolean).join(" · ")}
      back={pathTo("device", { deviceId: device.id })}
      form={form}
      save={(values) => {
        const body = { id: device.id, name: typedName(values.name), type: values.type || undefined };
        return unwrap(api.POST("/v1/device/name", { body }));
      }}
      success={t("updated")}
      failure={t("updateFailed")}
    >
      <Card>
        <TextField
          control={form.control}
          name="name"
          label={t("name")}
          hint={t("nameHint")}
          validate={validateName}
          autoCapitalize="sentences"
          autoComplete="off"
        />
      </Card>
      <Card title={t("type")}>
        <Loaded query={types} failure={t("typesFailed")}>
          {(known) => (
            <IconChoices
              captioned
              label={t("type")}
              options={known.map(({ name }) => ({
                value: name,
                label: labelOf({ type: name }),
                icon: iconOf({ type: name }),
              }))}
              value={type.value}
              onChange={type.onChange}
            />
          )}
        </Loaded>
      </Card>
    </EditPage>
  );
}

import { formatNumber, routes, unwrap } from "@porchlight/shared";
import Gauge from "lucide-react-native/icons/gauge";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { api, useRouter } from "../../session";
import { Card, EditPage, Row, SelectField, Switch, TextField } from "../../ui";
import { readGigabytes, validateGigabytes } from "./capField";
import { t } from "./strings";
import { megabytesPerGigabyte } from "./usage";

const firstCapGigabytes = 10;
const daysInEveryMonth = 28;
const startDays = Array.from({ length: 31 }, (_, index) => ({
  value: index + 1,
  label: formatNumber(index + 1),
}));

export default function DataCapScreen(): ReactElement {
  const { id, settings } = useRouter();
  const { cap, day } = settings.datacap;
  const gigabytes = String(Math.ceil(cap / megabytesPerGigabyte) || firstCapGigabytes);
  const form = useForm({ mode: "onChange", defaultValues: { enabled: cap > 0, gigabytes, day } });
  const values = form.watch();
  const megabytes = values.enabled ? readGigabytes(values.gigabytes) * megabytesPerGigabyte : 0;

  function setEnabled(enabled: boolean): void {
    // What was typed and is now hidden must not keep the form from being saved.
    if (!enabled) form.resetField("gigabytes");
    form.setValue("enabled", enabled, { shouldDirty: true, shouldValidate: true });
  }

  return (
    <EditPage
      title={t("cap")}
      subtitle={t("capAbout")}
      back={routes.internet}
      form={form}
      save={() =>
        unwrap(api.POST("/v1/adapter/cfg/datacap", { body: { id, cap: megabytes, day: values.day } }))
      }
      success={t(values.enabled ? "capSet" : "capRemoved")}
      failure={t("capFailed")}
    >
      <Card rows>
        <Row
          icon={Gauge}
          tone={values.enabled ? "primary" : "neutral"}
          title={t("capSwitch")}
          trailing={<Switch label={t("capSwitch")} value={values.enabled} onChange={setEnabled} />}
        />
      </Card>
      {values.enabled && (
        <Card>
          <TextField
            control={form.control}
            name="gigabytes"
            label={t("capField")}
            suffix={t("unit")}
            inputMode="numeric"
            validate={validateGigabytes}
          />
          <SelectField
            control={form.control}
            name="day"
            label={t("startDay")}
            hint={t(values.day > daysInEveryMonth ? "startDayLateHint" : "startDayHint")}
            options={startDays}
          />
        </Card>
      )}
    </EditPage>
  );
}

import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { formatTime, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { Form } from "../../ui/Form";
import { type GetReply, useAction } from "../calls";
import { Loaded } from "../ui/Loaded";
import { Card, Facts, Page } from "../ui/layout";

type Levels = GetReply<"/v1/admin/loglevels">;

const logs = ["api", "uvicorn", "database"] as const;
const levelNames = ["debug", "info", "warn", "error"];
const defaultMinutes = "5";

export function LogLevelsPage(): ReactNode {
  const { t } = useTranslation("admin");
  const levels = useQuery({
    queryKey: ["logLevels"],
    queryFn: () => unwrap(api.GET("/v1/admin/loglevels")),
    refetchInterval: 3000,
  });
  return (
    <Page title={t("logs.title")} intro={t("logs.intro")}>
      <Loaded query={levels}>
        {(current) => (
          <>
            <Card title={t("logs.now")}>
              <Facts
                facts={[
                  ...logs.map((log): [string, string] => [t(`logs.${log}`), current[log]]),
                  [t("logs.reverts"), current.reverts > 0 && formatTime(current.reverts)],
                ]}
              />
            </Card>
            <LevelsForm current={current} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function LevelsForm({ current: { api: apiLevel, uvicorn, database } }: { current: Levels }): ReactNode {
  const { t } = useTranslation("admin");
  const [levels, setLevels] = useState({ api: apiLevel, uvicorn, database });
  const [typedMinutes, setMinutes] = useState(defaultMinutes);
  const minutes = /^\s*\d*\.?\d+\s*$/.test(typedMinutes) ? typedMinutes : defaultMinutes;
  const save = useAction({
    run: () => unwrap(api.POST("/v1/admin/loglevels", { body: { ...levels, timeout: Number(minutes) } })),
    done: t("logs.saved"),
    failed: t("logs.failed"),
  });
  return (
    <Card title={t("logs.change")}>
      <Form onSubmit={() => save.mutate()}>
        <div className="fields">
          {logs.map((log) => (
            <NativeSelect
              key={log}
              label={t(`logs.${log}`)}
              description={t(`logs.hints.${log}`)}
              data={levelNames}
              value={levels[log]}
              onChange={(event) => setLevels({ ...levels, [log]: event.currentTarget.value })}
            />
          ))}
          <TextInput
            label={t("logs.timeout")}
            description={t("logs.hints.timeout")}
            inputMode="decimal"
            value={typedMinutes}
            onChange={(event) => setMinutes(event.currentTarget.value)}
            onBlur={() => setMinutes(minutes)}
          />
        </div>
        <Group>
          <Button type="submit" loading={save.isPending}>
            {t("logs.submit")}
          </Button>
        </Group>
      </Form>
    </Card>
  );
}

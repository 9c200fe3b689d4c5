import { unwrap } from "@porchlight/shared";
import Download from "lucide-react-native/icons/download";
import type { ReactElement } from "react";
import { saveFile } from "../../platform/saveFile";
import { api } from "../../session";
import { ChangeStatus, Row, Text, useChange } from "../../ui";
import { useInPersonOnly } from "./inPerson";
import { t } from "./strings";

async function download(): Promise<void> {
  const archive = await unwrap(api.GET("/v1/account/export", { parseAs: "arrayBuffer" }));
  await saveFile("porchlight-data.zip", "application/zip", archive);
}

export function DownloadRow(): ReactElement {
  const change = useChange();
  return (
    <Row
      icon={Download}
      title={t("download")}
      subtitle={
        <>
          <Text variant="caption">{t("downloadAbout")}</Text>
          <ChangeStatus status={change.status} />
        </>
      }
      disabled={useInPersonOnly()}
      onPress={() => change.run(download, { failure: t("downloadFailed"), reread: [] })}
    />
  );
}

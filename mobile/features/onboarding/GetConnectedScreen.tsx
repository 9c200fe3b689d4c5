import { routes } from "@porchlight/shared";
import Cable from "lucide-react-native/icons/cable";
import Power from "lucide-react-native/icons/power";
import Wifi from "lucide-react-native/icons/wifi";
import type { ReactElement } from "react";
import { Video } from "../../platform/Video";
import { useConfig } from "../../session";
import { Button, Card, Row } from "../../ui";
import { RouterPicture } from "./RouterPicture";
import { StepPage } from "./StepPage";
import { t } from "./strings";

export default function GetConnectedScreen(): ReactElement {
  const videoUrl = useConfig()?.video_url;
  return (
    <StepPage
      step="Connect"
      title={t("connectTitle")}
      description={t("connectDescription")}
      footer={<Button label={t("ok")} to={routes.activate} />}
      picture={videoUrl ? <Video url={videoUrl} title={t("video")} /> : <RouterPicture />}
    >
      <Card rows>
        <Row icon={Cable} title={t("plugInTitle")} subtitle={t("plugIn")} />
        <Row icon={Power} title={t("powerTitle")} subtitle={t("power")} />
        <Row icon={Wifi} title={t("joinTitle")} subtitle={t("join")} />
      </Card>
    </StepPage>
  );
}

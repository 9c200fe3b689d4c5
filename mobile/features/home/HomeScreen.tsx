import type { ReactElement } from "react";
import { Columns, Page } from "../../ui";
import { DevicesCard } from "../devices/DevicesCard";
import { RouterCard } from "../settings/RouterCard";
import { TodayCard } from "../usage/TodayCard";
import { StatusHero } from "./StatusHero";
import { t } from "./strings";

export default function HomeScreen(): ReactElement {
  return (
    <Page title={t("title")} bare width="wide">
      <StatusHero />
      <Columns
        main={<DevicesCard />}
        side={
          <>
            <TodayCard />
            <RouterCard />
          </>
        }
      />
    </Page>
  );
}

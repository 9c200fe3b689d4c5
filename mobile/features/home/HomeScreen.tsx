import type { ReactElement } from "react";
import { can, useRouter } from "../../session";
import { Columns, Page } from "../../ui";
import { DevicesCard } from "../devices/DevicesCard";
import { KeptFiltersCard } from "../profiles/KeptFiltersCard";
import { ProfilesCard } from "../profiles/ProfilesCard";
import { RouterCard } from "../settings/RouterCard";
import { StreamingCard } from "../streaming/StreamingCard";
import { TodayCard } from "../usage/TodayCard";
import { StatusHero } from "./StatusHero";
import { t } from "./strings";

export default function HomeScreen(): ReactElement {
  const router = useRouter();
  return (
    <Page title={t("title")} bare width="wide">
      <StatusHero />
      <Columns
        main={
          <>
            {can(router, "PROFILES") ? <ProfilesCard /> : <KeptFiltersCard />}
            <DevicesCard />
          </>
        }
        side={
          <>
            <TodayCard />
            {can(router, "STREAMING_RELOCATION") && <StreamingCard />}
            <RouterCard />
          </>
        }
      />
    </Page>
  );
}

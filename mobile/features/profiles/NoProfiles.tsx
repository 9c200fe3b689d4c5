import { routes } from "@porchlight/shared";
import UsersRound from "lucide-react-native/icons/users-round";
import type { ReactElement } from "react";
import { Row } from "../../ui";
import { t } from "./strings";

export function NoProfiles(): ReactElement {
  return <Row icon={UsersRound} title={t("createFirst")} subtitle={t("about")} to={routes.profileCreate} />;
}

import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Tone } from "../../ui/theme";

export function Presence({ online, offlineTone }: { online: boolean; offlineTone: Tone }): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <Badge variant="light" size="lg" color={online ? "success" : offlineTone}>
      {t(online ? "online" : "offline")}
    </Badge>
  );
}

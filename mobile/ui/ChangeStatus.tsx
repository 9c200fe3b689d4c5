import Check from "lucide-react-native/icons/check";
import Clock from "lucide-react-native/icons/clock";
import X from "lucide-react-native/icons/x";
import type { ReactElement } from "react";
import { ActivityIndicator } from "react-native";
import { Inline } from "./layout";
import { t } from "./strings";
import { Text } from "./Text";
import { useColors } from "./theme";
import type { ChangePhase } from "./useChange";

const looks = {
  updating: { color: "inkMuted", Glyph: undefined },
  waiting: { color: "amber", Glyph: Clock },
  done: { color: "success", Glyph: Check },
  failed: { color: "danger", Glyph: X },
} as const;

/** Shows where a `useChange` stands. Draws nothing while idle. */
export function ChangeStatus({ status }: { status: ChangePhase }): ReactElement | null {
  const colors = useColors();
  if (status === "idle") return null;
  const { color, Glyph } = looks[status];
  return (
    <Inline gap="xs" role="status" aria-live="polite">
      {Glyph ? (
        <Glyph size={16} color={colors[color]} strokeWidth={2.6} />
      ) : (
        <ActivityIndicator aria-hidden size={16} color={colors[color]} />
      )}
      <Text variant="label" color={color} style={{ flexShrink: 1 }}>
        {t(status)}
      </Text>
    </Inline>
  );
}

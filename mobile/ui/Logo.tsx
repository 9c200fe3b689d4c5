import { palettes } from "@porchlight/shared";
import type { ReactElement } from "react";
import Svg, { Circle, Path, Rect } from "react-native-svg";
import { useColors } from "./theme";

/** The house with its light on, as in assets/icon.svg. */
export function Logo({ size = 32 }: { size?: number }): ReactElement {
  const { glow, onNight } = useColors();
  return (
    <Svg width={size} height={size} viewBox="0 0 64 64" aria-hidden>
      <Rect width={64} height={64} rx={16} fill={palettes.light.primaryPressed} />
      <Circle cx={32} cy={35} r={11.5} fill={glow} opacity={0.18} />
      <Circle cx={32} cy={35} r={8.5} fill={glow} opacity={0.3} />
      <Path
        d="M20 50h-2a3 3 0 0 1-3-3V27l17-14 17 14v20a3 3 0 0 1-3 3h-2"
        fill="none"
        stroke={onNight}
        strokeWidth={4}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
      <Circle cx={32} cy={35} r={5.5} fill={glow} />
    </Svg>
  );
}

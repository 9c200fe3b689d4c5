import type { ReactElement } from "react";
import { View } from "react-native";
import Svg, { Circle, Ellipse, G, Path, Rect } from "react-native-svg";
import { radius, useColors } from "../../ui";

/** A modem cabled to a router whose light is on. */
export function RouterPicture(): ReactElement {
  const { night, onNight, onNightMuted, glow } = useColors();
  return (
    <View aria-hidden style={{ backgroundColor: night, borderRadius: radius.xl, alignItems: "center" }}>
      <Svg width={300} height={160} viewBox="0 0 300 160">
        <Ellipse cx={150} cy={131} rx={124} ry={7} fill="#000" opacity={0.22} />
        <G fill="none" strokeLinecap="round" strokeWidth={4}>
          <Path d="M84 108c30 0 18 20 40 20s18-14 36-14" stroke={glow} />
          <Path d="M191 68a20 20 0 0 1 28 0" stroke={onNightMuted} />
          <Path d="M180 56a36 36 0 0 1 50 0" stroke={onNightMuted} opacity={0.6} />
          <Path d="M169 44a52 52 0 0 1 72 0" stroke={onNightMuted} opacity={0.3} />
        </G>
        <Rect x={46} y={52} width={40} height={78} rx={9} fill={onNightMuted} opacity={0.85} />
        {[68, 80, 92].map((y) => (
          <Circle key={y} cx={66} cy={y} r={2.5} fill={night} />
        ))}
        <Rect x={155} y={86} width={100} height={44} rx={18} fill={onNight} />
        <Circle cx={205} cy={108} r={12} fill={glow} opacity={0.3} />
        <Circle cx={205} cy={108} r={6} fill={glow} />
      </Svg>
    </View>
  );
}

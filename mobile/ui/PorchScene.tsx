import type { ReactElement } from "react";
import Svg, { Circle, Ellipse, G, Path, Rect } from "react-native-svg";
import { useColors } from "./theme";

const paint = { wall: "#1C6A63", side: "#155650", roof: "#072A28", tree: "#2A8578", unlit: "#0A3230" };

const stars = [
  [22, 34, 1.2],
  [52, 14, 1],
  [150, 12, 1.3],
  [188, 58, 1],
  [10, 70, 0.9],
] as const;

/** A house at dusk, for a `night` background. Its lights are on while all is well. */
export function PorchScene({ width, lit = true }: { width: number; lit?: boolean }): ReactElement {
  const { glow, onNight, onNightMuted } = useColors();
  const pane = lit ? glow : paint.unlit;
  return (
    <Svg width={width} height={width * 0.75} viewBox="0 0 200 150" aria-hidden>
      {stars.map(([x, y, radius]) => (
        <Circle key={x} cx={x} cy={y} r={radius} fill={onNight} opacity={0.7} />
      ))}
      <Path d="M176 18a11 11 0 1 0 11 15 9 9 0 0 1-11-15Z" fill={onNightMuted} />
      <Ellipse cx={100} cy={137} rx={94} ry={9} fill={paint.roof} opacity={0.6} />
      <Rect x={25} y={108} width={4} height={28} rx={2} fill={paint.roof} />
      <Ellipse cx={27} cy={98} rx={15} ry={22} fill={paint.tree} />
      <Rect x={120} y={34} width={12} height={24} rx={2} fill={paint.side} />
      <Path d="M134 88h38v48h-38Z" fill={paint.side} />
      <Path d="M128 72h34l16 19h-50Z" fill={paint.roof} />
      <Path d="M52 72 96 34l44 38v64H52Z" fill={paint.wall} />
      <Path
        d="M45 76 96 32l51 44"
        fill="none"
        stroke={paint.roof}
        strokeWidth={8}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
      <Circle cx={96} cy={62} r={7} fill={pane} opacity={0.9} />
      <Rect x={147} y={102} width={16} height={16} rx={3} fill={pane} opacity={0.55} />
      <Rect x={61} y={95} width={22} height={22} rx={3} fill={pane} opacity={0.9} />
      <Path d="M72 95v22M61 106h22" stroke={paint.wall} strokeWidth={2} />
      <Path d="M96 136v-31a10 10 0 0 1 20 0v31Z" fill={paint.roof} />
      <Circle cx={111} cy={118} r={1.4} fill={onNightMuted} />
      {lit && (
        <G fill={glow}>
          <Circle cx={126} cy={99} r={24} opacity={0.1} />
          <Circle cx={126} cy={99} r={15} opacity={0.16} />
          <Circle cx={126} cy={99} r={8.5} opacity={0.35} />
          <Ellipse cx={118} cy={139} rx={30} ry={3.5} opacity={0.22} />
        </G>
      )}
      <Circle cx={126} cy={99} r={4} fill={pane} />
      <Path d="M172 136a9 9 0 1 1 16 0Z" fill={paint.tree} />
    </Svg>
  );
}

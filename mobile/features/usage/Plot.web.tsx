import { webFontFamily } from "@porchlight/shared";
import { memo, type ReactElement } from "react";
import { type PointerEvent, View } from "react-native";
import { VictoryAxis, VictoryBar, VictoryChart } from "victory";
import { useColors } from "../../ui";
import { barAt, barFill, labelSize, type PlotProps, previousOpacity } from "./chartModel";

const padding = { top: 8, right: 4, bottom: 28, left: 52 };

export default function Plot({ model, width, height, picked, onPick }: PlotProps): ReactElement {
  const colors = useColors();
  const count = model.bars.length;
  const bounds = { left: padding.left, right: width - padding.right };
  const slot = (bounds.right - bounds.left) / count;
  const pick = ({ nativeEvent }: PointerEvent): void => onPick(barAt(nativeEvent.offsetX, bounds, count));
  return (
    <View
      aria-hidden
      onPointerDown={pick}
      onPointerMove={pick}
      // What a finger picked stays when it lifts.
      onPointerLeave={({ nativeEvent }) => nativeEvent.pointerType === "mouse" && onPick(undefined)}
    >
      {picked !== undefined && (
        <View
          style={{
            position: "absolute",
            pointerEvents: "none",
            top: padding.top,
            bottom: padding.bottom,
            left: bounds.left + picked * slot,
            width: slot,
            backgroundColor: colors.primarySoft,
          }}
        />
      )}
      <View style={{ pointerEvents: "none" }}>
        <Drawing model={model} width={width} height={height} slot={slot} />
      </View>
    </View>
  );
}

// Victory is slow to draw, so the pointer moves only the highlight behind it.
const Drawing = memo(function Drawing(
  props: Pick<PlotProps, "model" | "width" | "height"> & { slot: number },
): ReactElement {
  const { model, width, height, slot } = props;
  const colors = useColors();
  const tickLabels = { fill: colors.inkMuted, fontFamily: webFontFamily, fontSize: labelSize, padding: 8 };
  const looks = {
    previous: { fill: colors.borderStrong, fillOpacity: previousOpacity },
    current: { fill: colors.primary },
  };
  return (
    <svg width={width} height={height} style={{ overflow: "visible" }} aria-hidden>
      <VictoryChart
        standalone={false}
        width={width}
        height={height}
        padding={padding}
        domain={{ x: [-0.5, model.bars.length - 0.5], y: [0, model.up.top] }}
      >
        <VictoryAxis
          dependentAxis
          crossAxis={false}
          offsetX={padding.left}
          tickValues={model.up.ticks}
          tickFormat={model.up.label}
          style={{ axis: { stroke: "none" }, grid: { stroke: colors.border }, tickLabels }}
        />
        <VictoryAxis
          crossAxis={false}
          tickValues={model.across.ticks}
          tickFormat={model.across.label}
          style={{ axis: { stroke: colors.borderStrong }, tickLabels }}
        />
        {(["previous", "current"] as const).map((period) => (
          <VictoryBar
            key={period}
            data={model.bars.filter((bar) => bar[period] > 0)}
            x="index"
            y={period}
            barWidth={slot * barFill[period]}
            cornerRadius={{ top: Math.min(4, slot / 6) }}
            style={{ data: looks[period] }}
          />
        ))}
      </VictoryChart>
    </svg>
  );
});

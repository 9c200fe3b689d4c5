import { matchFont, Rect } from "@shopify/react-native-skia";
import { type ReactElement, useMemo, useState } from "react";
import { type GestureResponderEvent, Platform, StyleSheet, View } from "react-native";
import { Bar, CartesianChart } from "victory-native";
import { useColors } from "../../ui";
import { barAt, barFill, labelSize, type PlotProps, previousOpacity } from "./chartModel";

const fontFamily = Platform.select({ ios: "Helvetica", default: "sans-serif" });

export default function Plot({ model, width, height, picked, onPick }: PlotProps): ReactElement {
  const colors = useColors();
  const font = useMemo(() => matchFont({ fontFamily, fontSize: labelSize }), []);
  const [bounds, setBounds] = useState({ left: 0, right: width });
  const count = model.bars.length;
  const slot = (bounds.right - bounds.left) / count;
  const corner = Math.min(4, slot / 6);
  const labels = { font, labelColor: colors.inkMuted };
  const looks = {
    previous: { color: colors.borderStrong, opacity: previousOpacity },
    current: { color: colors.primary },
  };
  const pick = ({ nativeEvent }: GestureResponderEvent): void =>
    onPick(barAt(nativeEvent.locationX, bounds, count));

  return (
    <View style={{ width, height }}>
      <CartesianChart
        data={model.bars}
        xKey="index"
        yKeys={["previous", "current"]}
        // With less room above, victory-native leaves out the top label.
        padding={{ top: 16, right: 4 }}
        domain={{ x: [-0.5, count - 0.5], y: [0, model.up.top] }}
        onChartBoundsChange={setBounds}
        xAxis={{
          ...labels,
          lineWidth: 0,
          tickValues: model.across.ticks,
          tickCount: model.across.ticks.length,
          formatXLabel: model.across.label,
        }}
        yAxis={[
          {
            ...labels,
            lineColor: colors.border,
            tickValues: model.up.ticks,
            tickCount: model.up.ticks.length,
            formatYLabel: model.up.label,
          },
        ]}
      >
        {({ points, chartBounds }) => (
          <>
            {picked !== undefined && (
              <Rect
                x={chartBounds.left + picked * slot}
                y={chartBounds.top}
                width={slot}
                height={chartBounds.bottom - chartBounds.top}
                color={colors.primarySoft}
              />
            )}
            {(["previous", "current"] as const).map((period) => (
              <Bar
                key={period}
                points={points[period]}
                chartBounds={chartBounds}
                barWidth={slot * barFill[period]}
                roundedCorners={{ topLeft: corner, topRight: corner }}
                {...looks[period]}
              />
            ))}
          </>
        )}
      </CartesianChart>
      {/* Plain touches, not a gesture, so that the page still scrolls under the finger. */}
      <View testID="plot" style={StyleSheet.absoluteFill} onTouchStart={pick} onTouchMove={pick} />
    </View>
  );
}

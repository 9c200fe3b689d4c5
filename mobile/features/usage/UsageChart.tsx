import { formatBytes } from "@porchlight/shared";
import { lazy, type ReactElement, Suspense, useMemo, useState } from "react";
import { View, type ViewStyle } from "react-native";
import { sliderProps } from "../../platform/sliderProps";
import { useRouter } from "../../session";
import { Inline, radius, Stack, space, Text, useColors, useLayout } from "../../ui";
import { chartModel, nameOfRecord, type Periods, previousOpacity } from "./chartModel";
import { t } from "./strings";
import { bytesOf, sum } from "./usage";

const Plot = lazy(() => import("./Plot"));

/** Bars for this period over those of the last. The legend reads out whichever is touched or hovered. */
export function UsageChart({ periods }: { periods: Periods }): ReactElement {
  const { timezone } = useRouter();
  const colors = useColors();
  const height = useLayout().compact ? 260 : 400;
  const [width, setWidth] = useState(0);
  const [picked, setPicked] = useState<number>();
  const model = useMemo(() => chartModel(periods, timezone, width), [periods, timezone, width]);

  function read(period: "current" | "previous"): Reading {
    const record = picked === undefined ? undefined : periods[period][picked];
    if (!record)
      return { when: t(`${period}_${periods.span}`), amount: formatBytes(sum(periods[period], bytesOf)) };
    const amount = record.upcoming ? t("notYet") : formatBytes(bytesOf(record));
    return { when: nameOfRecord(record, periods.span, timezone), amount };
  }
  const [current, previous] = [read("current"), read("previous")];

  return (
    <Stack gap="md">
      <Inline align="flex-start">
        <Legend {...current} swatch={{ backgroundColor: colors.primary }} />
        <Legend {...previous} swatch={{ backgroundColor: colors.borderStrong, opacity: previousOpacity }} />
      </Inline>
      <View
        style={{ height, borderRadius: radius.sm, outlineOffset: space.xs }}
        onLayout={({ nativeEvent }) => setWidth(nativeEvent.layout.width)}
        {...sliderProps({
          label: t("chart"),
          count: model.bars.length,
          index: picked,
          text: [current, previous].map((reading) => t("reading", reading)).join(". "),
          onChange: setPicked,
        })}
      >
        <Suspense>{width > 0 && <Plot {...{ model, width, height, picked }} onPick={setPicked} />}</Suspense>
      </View>
    </Stack>
  );
}

type Reading = { when: string; amount: string };

function Legend({ when, amount, swatch }: Reading & { swatch: ViewStyle }): ReactElement {
  return (
    <Inline grow align="flex-start">
      <View style={[{ width: 12, height: 12, borderRadius: 3, marginTop: 4 }, swatch]} />
      <Stack grow gap="xs">
        <Text variant="caption">{when}</Text>
        <Text variant="label">{amount}</Text>
      </Stack>
    </Inline>
  );
}

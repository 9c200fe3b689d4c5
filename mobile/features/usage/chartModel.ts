import { formatNumber, formatTime } from "@porchlight/shared";
import { bytesOf, type Span, sum, type UsageRecord } from "./usage";

export interface Periods {
  span: Span;
  current: UsageRecord[];
  previous: UsageRecord[];
}

/** Heights are in the unit of the vertical axis. */
export type Bar = { index: number; current: number; previous: number };

export interface Axis {
  ticks: number[];
  label(tick: number): string;
}

/** What both the phone's chart and the browser's draw. */
export interface ChartModel {
  bars: Bar[];
  /** Its ticks are indexes of bars. */
  across: Axis;
  up: Axis & { top: number };
}

export interface PlotProps {
  model: ChartModel;
  width: number;
  height: number;
  /** The bar that stands out from the rest, if any. */
  picked: number | undefined;
  onPick(index: number | undefined): void;
}

const units = ["KB", "MB", "GB", "TB"];
const roundSteps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
const mostGridLines = 5;
const labelWidth = 56;

export function chartModel(
  { span, current, previous }: Periods,
  timeZone: string,
  width: number,
): ChartModel {
  // An empty chart is scaled in megabytes.
  const peak = Math.max(0, ...[...current, ...previous].map(bytesOf)) || 4 * 1024 ** 2;
  const power = Math.max(1, units.filter((_, index) => peak >= 1024 ** (index + 1)).length);
  const height = (record?: UsageRecord): number => (record ? bytesOf(record) / 1024 ** power : 0);
  const highest = peak / 1024 ** power;
  const step = [0.5, ...roundSteps].find((size) => highest <= size * mostGridLines) ?? highest;
  const lines = Math.ceil(highest / step);

  const bars = current.map((record, index) => ({
    index,
    current: height(record),
    previous: height(previous[index]),
  }));
  const room = Math.max(2, Math.floor(width / (span === "7" ? labelWidth * 0.7 : labelWidth)) - 1);
  const every = (span === "1" ? [2, 3, 6] : [1, 2, 3, 5, 7, 8]).find((n) => bars.length / n <= room) ?? 12;
  const format = new Intl.DateTimeFormat(undefined, { ...tickFields[span], timeZone });
  return {
    bars,
    across: {
      ticks: bars.map(({ index }) => index).filter((index) => index % every === 0),
      label: (index) => (current[index] ? format.format(current[index].timestamp * 1000) : ""),
    },
    up: {
      top: lines * step,
      ticks: Array.from({ length: lines + 1 }, (_, line) => line * step),
      label: (tick) => (tick === 0 ? "0" : `${formatNumber(tick, 1)} ${units[power - 1]}`),
    },
  };
}

const dayFields: Intl.DateTimeFormatOptions = { month: "short", day: "numeric" };

const tickFields: Record<Span, Intl.DateTimeFormatOptions> = {
  1: { hour: "numeric" },
  7: { weekday: "short" },
  30: dayFields,
  cycle: dayFields,
};

/** "Tue, Mar 9", or "Tue, 9:00 PM" for an hour. */
export function nameOfRecord({ timestamp }: UsageRecord, span: Span, timeZone: string): string {
  const fields: Intl.DateTimeFormatOptions = { weekday: "short", timeZone, ...(span !== "1" && dayFields) };
  const day = new Intl.DateTimeFormat(undefined, fields).format(timestamp * 1000);
  return span === "1" ? `${day}, ${formatTime(timestamp, timeZone)}` : day;
}

/** The bar at a distance from the chart's left edge, given where the bars begin and end. */
export function barAt(x: number, { left, right }: { left: number; right: number }, count: number): number {
  return Math.min(count - 1, Math.max(0, Math.floor(((x - left) / (right - left)) * count)));
}

/**
 * The change in percent, to two decimals, against as much of the previous period as has passed of this
 * one. Undefined when nothing was used then.
 */
export function changeInPercent({ current, previous }: Periods): number | undefined {
  const before = sum(previous, ({ comparable }) => comparable ?? 0);
  return before === 0 ? undefined : Math.round((sum(current, bytesOf) / before - 1) * 10_000) / 100;
}

/** The share of its slot that a bar fills. The previous period's is wider, so that it shows behind. */
export const barFill = { current: 0.5, previous: 0.8 };
export const previousOpacity = 0.36;
export const labelSize = 12;

import { radius, space } from "@porchlight/shared";
import type { ReactElement } from "react";
import { StyleSheet, View } from "react-native";
import { Text } from "./Text";
import { type Icon, type Tone, useColors, useTone } from "./theme";

/** An icon on a soft tile, as at the start of a row. */
export function IconTile(props: { icon: Icon; tone?: Tone; size?: number }): ReactElement {
  const { icon: Glyph, tone = "primary", size = 40 } = props;
  const { ink, fill } = useTone(tone);
  const shape = { width: size, height: size, borderRadius: size * 0.32, backgroundColor: fill };
  return (
    <View aria-hidden style={[styles.tile, shape]}>
      <Glyph size={size / 2} color={ink} />
    </View>
  );
}

/** A word or two of status in a pill. */
export function Badge(props: { label: string; tone?: Tone; icon?: Icon }): ReactElement {
  const { label, tone = "neutral", icon: Glyph } = props;
  const { ink, fill } = useTone(tone);
  return (
    <View style={[styles.badge, { backgroundColor: fill }]}>
      {Glyph && <Glyph size={12} color={ink} strokeWidth={2.6} />}
      <Text variant="micro" style={{ color: ink, flexShrink: 1 }}>
        {label}
      </Text>
    </View>
  );
}

/** Colour alone, so always put words beside it. */
export function StatusDot({ tone }: { tone: Tone }): ReactElement {
  return <View style={[styles.dot, { backgroundColor: useTone(tone).ink }]} />;
}

export function ProgressBar(props: { label: string; fraction: number; tone?: Tone }): ReactElement {
  const percent = Math.min(100, Math.max(0, props.fraction * 100 || 0));
  const { ink } = useTone(props.tone ?? "primary");
  return (
    <View
      role="progressbar"
      aria-label={props.label}
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={Math.round(percent)}
      style={[styles.track, { backgroundColor: useColors().surfaceMuted }]}
    >
      <View style={[styles.track, { width: `${percent}%`, backgroundColor: ink }]} />
    </View>
  );
}

const styles = StyleSheet.create({
  tile: { alignItems: "center", justifyContent: "center" },
  badge: {
    flexDirection: "row",
    alignItems: "center",
    gap: space.xs,
    paddingHorizontal: space.sm,
    paddingVertical: space.xs,
    borderRadius: radius.md,
    maxWidth: "100%",
  },
  dot: { width: 8, height: 8, borderRadius: 4 },
  track: { height: 8, borderRadius: 4, overflow: "hidden" },
});

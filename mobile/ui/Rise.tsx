import { type ReactElement, useEffect, useState } from "react";
import { Animated, Easing, Platform, type ViewProps } from "react-native";

/** Settles into place from a little below when it appears. */
export function Rise({ style, ...rest }: ViewProps): ReactElement {
  const [offset] = useState(() => new Animated.Value(16));
  useEffect(() => {
    const motion = Animated.timing(offset, {
      toValue: 0,
      duration: 160,
      easing: Easing.out(Easing.cubic),
      useNativeDriver: Platform.OS !== "web",
    });
    motion.start();
    return () => motion.stop();
  }, [offset]);
  return <Animated.View {...rest} style={[style, { transform: [{ translateY: offset }] }]} />;
}

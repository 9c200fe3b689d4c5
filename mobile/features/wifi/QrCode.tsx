import { type ReactElement, useMemo } from "react";
import { View } from "react-native";
import Svg, { Path, Rect } from "react-native-svg";
import { toQR } from "toqr";

const quietZone = 4;
const pixels = 208;

/** Dark on white in either theme, since not every camera reads the reverse. */
export function QrCode({ text, label }: { text: string; label: string }): ReactElement {
  const { outline, size } = useMemo(() => {
    const modules = toQR(text);
    const side = Math.sqrt(modules.length);
    const squares = Array.from(modules, (dark, index) =>
      dark ? `M${(index % side) + quietZone} ${Math.floor(index / side) + quietZone}h1v1h-1z` : "",
    );
    return { outline: squares.join(""), size: side + 2 * quietZone };
  }, [text]);

  return (
    <View accessible role="img" aria-label={label}>
      <Svg width={pixels} height={pixels} viewBox={`0 0 ${size} ${size}`}>
        <Rect width={size} height={size} rx={2} fill="#FFFFFF" />
        <Path d={outline} fill="#0F1716" />
      </Svg>
    </View>
  );
}

import type { ViewProps } from "react-native";
import { type Slider, slide } from "./slider";

/** Lets a screen reader's swipes step through a View. */
export function sliderProps(slider: Slider): ViewProps {
  return {
    accessible: true,
    role: "slider",
    "aria-label": slider.label,
    "aria-valuetext": slider.text,
    accessibilityActions: [{ name: "increment" }, { name: "decrement" }],
    onAccessibilityAction: ({ nativeEvent }) =>
      slide(slider, nativeEvent.actionName === "increment" ? 1 : -1),
  };
}

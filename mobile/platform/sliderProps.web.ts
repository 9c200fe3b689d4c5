import type { KeyboardEvent } from "react";
import type { ViewProps } from "react-native";
import { type Slider, slide } from "./slider";

const steps: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1, End: Infinity, Home: -Infinity };

/** Lets the arrow keys step through a View. */
export function sliderProps(slider: Slider): ViewProps & { onKeyDown(event: KeyboardEvent): void } {
  return {
    role: "slider",
    tabIndex: 0,
    "aria-label": slider.label,
    "aria-valuemin": 0,
    "aria-valuemax": slider.count - 1,
    "aria-valuenow": slider.index ?? 0,
    "aria-valuetext": slider.text,
    onBlur: () => slider.onChange(undefined),
    onKeyDown(event) {
      const step = steps[event.key];
      if (!step) return;
      event.preventDefault();
      slide(slider, step);
    },
  };
}

import { useRef } from "react";
import type { ScrollViewProps } from "react-native";
import { useScreen } from "../navigation/params";

/** The props of a page's scrolling pane. It returns to where its screen was last scrolled. */
export function useScrolling(scrollTo: (offset: number) => void): ScrollViewProps {
  const { scroll } = useScreen();
  const returnTo = useRef(scroll.current);
  return {
    keyboardShouldPersistTaps: "handled",
    scrollEventThrottle: 16,
    onScroll({ nativeEvent }) {
      // A pane that has just been dropped reports once more, with no size and no offset.
      if (nativeEvent.layoutMeasurement.height === 0) return;
      scroll.current = nativeEvent.contentOffset.y;
      if (scroll.current >= returnTo.current - 1) returnTo.current = 0;
    },
    // A long list grows in batches, so it may take a few steps to get there.
    onContentSizeChange() {
      if (returnTo.current > 0) scrollTo(returnTo.current);
    },
    onTouchStart() {
      returnTo.current = 0;
    },
  };
}

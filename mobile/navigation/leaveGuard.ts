import { useNavigation, usePreventRemove } from "@react-navigation/native";
import { useEffect } from "react";
import { site } from "../platform/site";
import { confirm } from "../ui/confirm";
import { useScreen } from "./params";
import { t } from "./strings";

// Only the screen in front can hold the guard.
let guarded = false;

/** Lets the next move through unasked, as after a save. */
export function releaseLeaveGuard(): void {
  guarded = false;
}

/** Runs `leave` at once, or after the owner has agreed to lose their unsaved changes. */
export function whenFreeToLeave(leave: () => void): void {
  if (!guarded) {
    leave();
    return;
  }
  void confirm({ title: t("leaveTitle"), description: t("leaveDescription"), confirmLabel: t("leave") }).then(
    (agreed) => {
      if (!agreed) return;
      console.info("back_no_save");
      releaseLeaveGuard();
      leave();
    },
  );
}

/** Asks before links, Back, swipes and a closing tab take the owner away from unsaved changes. */
export function useUnsavedChanges(unsaved: boolean): void {
  const screen = useNavigation();
  const active = useScreen().focused && unsaved;

  useEffect(() => {
    if (!active) return;
    guarded = true;
    const stopWarning = site?.warnBeforeClosing();
    return () => {
      releaseLeaveGuard();
      stopWarning?.();
    };
  }, [active]);

  usePreventRemove(active, ({ data }) => whenFreeToLeave(() => screen.dispatch(data.action)));
}

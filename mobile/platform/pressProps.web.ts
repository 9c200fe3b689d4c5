import type { KeyboardEvent, MouseEvent } from "react";
import type { Press } from "./pressProps";

// Browsers give the space bar to buttons only.
const spaceBarRoles = ["switch", "checkbox", "radio", "tab", "menuitem"];

export function pressProps({ role, href, disabled, reason, press, explain }: Press): object {
  const ref = (node: HTMLElement | null): void => {
    if (reason) node?.setAttribute("title", reason);
    else node?.removeAttribute("title");
  };
  // A disabled button gets no click, but it does get pointer events.
  if (disabled) return { ref, disabled, onPointerUp: explain };
  return {
    ref,
    href,
    onPress(event: MouseEvent) {
      const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
      if (href && wantsNewTab) return;
      event.preventDefault();
      press();
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== " " || !spaceBarRoles.includes(role)) return;
      event.preventDefault();
      press();
    },
  };
}

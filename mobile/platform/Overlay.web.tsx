import type { ReactElement, ReactNode } from "react";
import { Modal } from "react-native";
import type { OverlayProps } from "./Overlay";

export function OverlayHost({ children }: { children: ReactNode }): ReactNode {
  return children;
}

/** The web's Modal traps the focus, gives it back, and closes on Escape. */
export function Overlay({ label, onClose, children }: OverlayProps): ReactElement {
  return (
    <Modal transparent aria-label={label} onRequestClose={onClose}>
      {children}
    </Modal>
  );
}

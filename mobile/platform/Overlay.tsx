import { type ReactElement, type ReactNode, useEffect } from "react";
import { BackHandler, KeyboardAvoidingView, StyleSheet } from "react-native";
import { Portal } from "react-native-paper";

export interface OverlayProps {
  label: string;
  /** Asked for by the hardware back button, or by Escape. */
  onClose(): void;
  children: ReactNode;
}

export function OverlayHost({ children }: { children: ReactNode }): ReactElement {
  return <Portal.Host>{children}</Portal.Host>;
}

/** A portal and not a native modal, because iOS cannot open one modal while another closes. */
export function Overlay({ label, onClose, children }: OverlayProps): ReactElement {
  useEffect(() => {
    const listener = BackHandler.addEventListener("hardwareBackPress", () => {
      onClose();
      return true;
    });
    return () => listener.remove();
  }, [onClose]);

  return (
    <Portal>
      <KeyboardAvoidingView
        behavior="padding"
        role="dialog"
        aria-modal
        aria-label={label}
        onAccessibilityEscape={onClose}
        style={StyleSheet.absoluteFill}
      >
        {children}
      </KeyboardAvoidingView>
    </Portal>
  );
}

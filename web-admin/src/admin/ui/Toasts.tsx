import { CloseButton } from "@mantine/core";
import { createContext, type ReactNode, useCallback, useContext, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Notice } from "../../ui/Notice";
import type { Tone } from "../../ui/theme";

const toastMs = 10_000;

type ShowToast = (tone: Tone, text: string) => void;

const ToastContext = createContext<ShowToast>(() => undefined);

export const useToast = (): ShowToast => useContext(ToastContext);

/** Shows the outcome of the latest action. */
export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const { t } = useTranslation("admin");
  const [toast, setToast] = useState<{ tone: Tone; text: string }>();
  const show = useCallback<ShowToast>((tone, text) => setToast({ tone, text }), []);
  useEffect(() => {
    if (!toast) return;
    const timer = setTimeout(() => setToast(undefined), toastMs);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <ToastContext value={show}>
      {children}
      <div aria-live="polite">
        {toast && (
          <div className="toast">
            <Notice tone={toast.tone}>{toast.text}</Notice>
            <CloseButton size="lg" aria-label={t("dismiss")} onClick={() => setToast(undefined)} />
          </div>
        )}
      </div>
    </ToastContext>
  );
}

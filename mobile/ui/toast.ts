import { createStore } from "../createStore";

export type ToastType = "success" | "error" | "warning" | "info";

interface ToastOptions {
  description?: string;
  /** In milliseconds; ten seconds unless told. */
  duration?: number;
}

export interface Toast extends ToastOptions {
  id: number;
  type: ToastType;
  title: string;
}

const mostAtOnce = 3;
let lastId = 0;

export const toasts = createStore<Toast[]>([]);

/** The height of a page's own footer, which toasts stay above. */
export const footerHeight = createStore(0);

const show =
  (type: ToastType) =>
  (title: string, options?: ToastOptions): void => {
    // Only errors outstay the next piece of news, so that toasts never pile up over a page.
    const kept = toasts.get().filter((shown) => shown.type === "error" && shown.title !== title);
    toasts.set([...kept, { ...options, id: ++lastId, type, title }].slice(-mostAtOnce));
  };

export const toast = {
  success: show("success"),
  error: show("error"),
  warning: show("warning"),
  info: show("info"),
};

export function dismissToast(id: number): void {
  toasts.set(toasts.get().filter((shown) => shown.id !== id));
}

import { createStore } from "../createStore";

export interface Question {
  title: string;
  description?: string;
  /** "Yes" unless told. */
  confirmLabel?: string;
  /** For what cannot be undone. */
  danger?: boolean;
  /** Only tells: there is one button, OK. */
  notice?: boolean;
}

export const asking = createStore<(Question & { answer(yes: boolean): void }) | undefined>(undefined);

/** `if (await confirm({ title })) ...`. A newer question cancels one that is still open. */
export function confirm(question: Question): Promise<boolean> {
  asking.get()?.answer(false);
  return new Promise((resolve) => {
    asking.set({
      ...question,
      answer(yes) {
        asking.set(undefined);
        resolve(yes);
      },
    });
  });
}

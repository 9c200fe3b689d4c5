import type { ReactElement } from "react";
import { Button } from "./Button";
import { asking } from "./confirm";
import { Dialog } from "./Dialog";
import { t } from "./strings";

export function ConfirmHost(): ReactElement | null {
  const question = asking.useValue();
  if (!question) return null;
  const { title, description, notice, danger, answer, confirmLabel = t(notice ? "ok" : "yes") } = question;
  return (
    <Dialog
      title={title}
      description={description}
      onClose={() => answer(false)}
      actions={
        <>
          <Button label={confirmLabel} variant={danger ? "danger" : "primary"} onPress={() => answer(true)} />
          {!notice && <Button label={t("cancel")} variant="neutral" onPress={() => answer(false)} />}
        </>
      }
    />
  );
}

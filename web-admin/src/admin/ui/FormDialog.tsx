import { Button, type ButtonProps, Group, Modal } from "@mantine/core";
import { describeError } from "@porchlight/shared";
import { createContext, type ReactNode, useContext, useState } from "react";
import { useTranslation } from "react-i18next";
import { Form } from "../../ui/Form";
import { Notice } from "../../ui/Notice";
import { useAction } from "../calls";

const CloseContext = createContext<() => void>(() => undefined);

interface DialogButtonProps extends ButtonProps {
  label: string;
  /** Names the button for a screen reader when several share a label. */
  "aria-label"?: string;
  /** The dialog's heading, which names what it acts on. */
  title: string;
  /** A DialogForm. It is mounted afresh each time the dialog opens. */
  children: ReactNode;
}

export function DialogButton({ label, title, children, ...button }: DialogButtonProps): ReactNode {
  const { t } = useTranslation("admin");
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="default" {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      <Modal
        opened={open}
        onClose={close}
        title={title}
        centered
        size="32rem"
        radius="lg"
        padding="lg"
        closeOnClickOutside={false}
        closeButtonProps={{ "aria-label": t("close"), size: "lg" }}
      >
        <CloseContext value={close}>{children}</CloseContext>
      </Modal>
    </>
  );
}

interface DialogFormProps<Reply> {
  submit: string;
  run(): Promise<Reply>;
  done?: string | ((reply: Reply) => string);
  failed: string;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

/** Closes its dialog when the action succeeds. A refusal stays in the dialog, with what was typed. */
export function DialogForm<Reply>({
  submit,
  run,
  done,
  failed,
  danger,
  disabled,
  children,
}: DialogFormProps<Reply>): ReactNode {
  const { t } = useTranslation("admin");
  const close = useContext(CloseContext);
  const action = useAction({ run, done });
  return (
    <Form onSubmit={() => action.mutate(undefined, { onSuccess: close })}>
      {children}
      {action.error && <Notice tone="danger">{describeError(action.error, failed)}</Notice>}
      <Group justify="end" gap="xs">
        <Button variant="default" onClick={close}>
          {t("cancel")}
        </Button>
        <Button
          type="submit"
          color={danger ? "danger" : "primary"}
          disabled={disabled}
          loading={action.isPending}
        >
          {submit}
        </Button>
      </Group>
    </Form>
  );
}

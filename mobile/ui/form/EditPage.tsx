import { useIsFocused } from "@react-navigation/native";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { type FieldValues, type UseFormReturn, useFormState } from "react-hook-form";
import { goBack } from "../../navigation/go";
import { releaseLeaveGuard } from "../../navigation/leaveGuard";
import { Page, type PageProps } from "../Page";
import { type ChangeOptions, useChange } from "../useChange";
import { Form } from "./fields";
import { SaveBar } from "./SaveBar";

interface EditPageProps<Values extends FieldValues>
  extends Pick<PageProps, "title" | "subtitle" | "leading">,
    Omit<ChangeOptions, "onError"> {
  form: UseFormReturn<Values>;
  /** Where Back and a finished save lead when there is no history. */
  back: string;
  /** Makes the call, as in `(values) => unwrap(api.POST(...))`. */
  save(values: Values): Promise<unknown>;
  /** Asked before saving; false saves nothing. */
  confirm?(values: Values): boolean | Promise<boolean>;
  /** In place of going back. */
  onSaved?(values: Values): void;
  saveLabel?: string;
  /** Why nothing can be saved now. */
  disabled?: string;
  children: ReactNode;
}

/** A whole edit screen: the form, the save bar, the unsaved-changes guard and the wait for the router. */
export function EditPage<Values extends FieldValues>(props: EditPageProps<Values>): ReactElement {
  const {
    title,
    subtitle,
    leading,
    form,
    back,
    save,
    confirm,
    onSaved,
    saveLabel,
    disabled,
    children,
    ...options
  } = props;
  const { isDirty, isValid } = useFormState({ control: form.control });
  const change = useChange();
  const focused = useIsFocused();
  const [error, setError] = useState<string>();
  const [saved, setSaved] = useState<Values>();

  // An effect, so that someone who left while the router was slow is not sent back a second time.
  useEffect(() => {
    if (!saved || !focused) return;
    setSaved(undefined);
    form.reset(saved);
    releaseLeaveGuard();
    if (onSaved) onSaved(saved);
    else goBack(back);
  }, [saved, focused, form, onSaved, back]);

  const submit = form.handleSubmit(async (values) => {
    if (!isDirty || disabled || change.busy || (confirm && !(await confirm(values)))) return;
    setError(undefined);
    if (await change.run(() => save(values), { ...options, onError: setError })) setSaved(values);
  });

  const footer = (
    <SaveBar
      dirty={isDirty && !saved}
      valid={isValid}
      change={change}
      onSave={submit}
      onBack={() => goBack(back)}
      label={saveLabel}
      disabled={disabled}
      error={error}
    />
  );
  return (
    <Page title={title} subtitle={subtitle} leading={leading} back={back} width="narrow" footer={footer}>
      <Form onSubmit={submit}>{children}</Form>
    </Page>
  );
}

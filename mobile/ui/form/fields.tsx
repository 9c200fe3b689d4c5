import { createContext, type ReactElement, type ReactNode, useContext } from "react";
import { type Control, type FieldValues, type Path, useController } from "react-hook-form";
import { Stack } from "../layout";
import { Select, type SelectProps } from "./choices";
import { Input, type InputProps } from "./Input";

const SubmitContext = createContext<(() => void) | undefined>(undefined);

/** A real form in a browser, for password managers. Enter in any of its fields submits it. */
export function Form({ onSubmit, children }: { onSubmit(): void; children: ReactNode }): ReactElement {
  return (
    <SubmitContext value={onSubmit}>
      <Stack role="form">{children}</Stack>
    </SubmitContext>
  );
}

interface Bound<Values extends FieldValues> {
  control: Control<Values>;
  name: Path<Values>;
}

interface TextFieldProps<Values extends FieldValues> extends Bound<Values>, InputProps {
  /** Gives the message for a bad value, like the rules in `shared`. */
  validate?(value: string, values: Values): string | undefined;
  /** Fields whose rules depend on this one. */
  deps?: Path<Values>[];
}

/** A text box bound to react-hook-form. Use the form with `mode: "onChange"`. */
export function TextField<Values extends FieldValues>(props: TextFieldProps<Values>): ReactElement {
  const { control, name, validate, deps, ...input } = props;
  const submit = useContext(SubmitContext);
  const { field, fieldState, formState } = useController({
    control,
    name,
    rules: { validate: (value, values) => validate?.(value ?? "", values), deps },
  });
  // Nobody is scolded for the first letters of an empty field, but a good value made bad is flagged at once.
  const settled = fieldState.isTouched || formState.isSubmitted || Boolean(formState.defaultValues?.[name]);
  return (
    <Input
      onSubmitEditing={input.multiline ? undefined : () => submit?.()}
      {...input}
      ref={field.ref}
      value={field.value ?? ""}
      onChangeText={field.onChange}
      onBlur={() => fieldState.isDirty && field.onBlur()}
      error={(settled ? fieldState.error?.message : undefined) ?? input.error}
    />
  );
}

export function SelectField<Values extends FieldValues, Value extends string | number>(
  props: Bound<Values> & Omit<SelectProps<Value>, "value" | "onChange">,
): ReactElement {
  const { control, name, ...select } = props;
  const { field, fieldState } = useController({ control, name });
  return (
    <Select {...select} value={field.value} onChange={field.onChange} error={fieldState.error?.message} />
  );
}

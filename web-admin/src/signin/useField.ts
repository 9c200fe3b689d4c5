import type { Problem } from "@porchlight/shared";
import { type ChangeEvent, useState } from "react";

interface Field {
  value: string;
  valid: boolean;
  /** Shows the problem even though nothing was typed, as on submit. */
  reveal(): void;
  inputProps: {
    value: string;
    error: Problem;
    onChange(event: ChangeEvent<HTMLInputElement>): void;
    onBlur(): void;
  };
}

/** A text field that keeps quiet about its problem until the person has typed and moved on. */
export function useField(validate: (value: string) => Problem): Field {
  const [value, setValue] = useState("");
  const [revealed, setRevealed] = useState(false);
  const problem = validate(value);
  return {
    value,
    valid: !problem,
    reveal: () => setRevealed(true),
    inputProps: {
      value,
      error: revealed ? problem : undefined,
      onChange: (event) => setValue(event.currentTarget.value),
      onBlur: () => setRevealed(revealed || value !== ""),
    },
  };
}

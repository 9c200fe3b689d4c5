import { radius, space } from "@porchlight/shared";
import type { ReactElement, ReactNode } from "react";
import { View } from "react-native";
import { Text } from "../Text";
import { makeStyles } from "../theme";

interface FieldFrameProps {
  label: string;
  hint?: string;
  error?: string;
  /** The id by which a field names its hint or error. */
  noteId?: string;
  children: ReactNode;
}

/** A label above a field, and its hint or error below. */
export function FieldFrame({ label, hint, error, noteId, children }: FieldFrameProps): ReactElement {
  const note = error || hint;
  return (
    <View style={{ gap: 6 }}>
      {label !== "" && <Text variant="label">{label}</Text>}
      {children}
      {note && (
        <Text
          id={noteId}
          variant="caption"
          color={error ? "danger" : "inkMuted"}
          role={error ? "alert" : undefined}
        >
          {note}
        </Text>
      )}
    </View>
  );
}

export const useFieldStyles = makeStyles((colors) => ({
  box: {
    flexDirection: "row",
    alignItems: "center",
    minHeight: 48,
    borderRadius: radius.md,
    borderWidth: 1,
    borderColor: colors.borderStrong,
    backgroundColor: colors.surface,
  },
  focused: { borderColor: colors.primary, boxShadow: `0 0 0 1px ${colors.primary}` },
  invalid: { borderColor: colors.danger, boxShadow: `0 0 0 1px ${colors.danger}` },
  readOnly: { backgroundColor: colors.surfaceMuted, borderColor: colors.border },
  content: { flex: 1, minWidth: 0, padding: space.md, borderRadius: radius.md, color: colors.ink },
}));

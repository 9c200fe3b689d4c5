import { formatNumber } from "@porchlight/shared";
import { getDocumentAsync } from "expo-document-picker";
import Upload from "lucide-react-native/icons/upload";
import { type ReactElement, useState } from "react";
import type { Control, Path } from "react-hook-form";
import { Button, Inline, Stack, Text, TextField } from "../../ui";
import { t } from "./strings";
import type { VpnValues } from "./vpnForm";

interface FileFieldProps {
  control: Control<VpnValues>;
  name: Path<VpnValues>;
  label: string;
  placeholder?: string;
  error?: string;
  maxBytes?: number;
  onLoad(text: string): void;
}

type Picked = { name: string; text: string } | { problem: string };

async function pickText(maxBytes: number): Promise<Picked | undefined> {
  // Phones know no media type for .conf or .ovpn, so any filter would grey those out.
  const [asset] = (await getDocumentAsync()).assets ?? [];
  if (!asset) return;
  const { name, size = 0 } = asset;
  if (size > maxBytes) return { problem: t("fileTooLarge", { name, limit: formatNumber(maxBytes) }) };
  const text = await (asset.file ?? (await fetch(asset.uri))).text();
  return text.includes("\0") ? { problem: t("fileNotText", { name }) } : { name, text };
}

/** A text box that a file can fill. */
export function FileField({ maxBytes = Infinity, onLoad, error, ...field }: FileFieldProps): ReactElement {
  const [picked, setPicked] = useState<Picked>();

  async function choose(): Promise<void> {
    const result = await pickText(maxBytes).catch(() => ({ problem: t("fileUnreadable") }));
    if (!result) return;
    setPicked(result);
    if ("text" in result) onLoad(result.text);
  }

  return (
    <Stack gap="sm">
      <Inline justify="space-between">
        <Text variant="label" style={{ flexShrink: 1 }}>
          {field.label}
        </Text>
        <Button
          small
          variant="secondary"
          icon={Upload}
          label={t("chooseFile")}
          aria-label={t("chooseFileFor", { field: field.label })}
          onPress={choose}
        />
      </Inline>
      <TextField
        {...field}
        hideLabel
        multiline
        spellCheck={false}
        autoComplete="off"
        hint={picked && "name" in picked ? t("loadedFile", { name: picked.name }) : t("orPaste")}
        error={picked && "problem" in picked ? picked.problem : error}
        onChange={() => setPicked(undefined)}
      />
    </Stack>
  );
}

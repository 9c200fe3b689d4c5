import { space } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useUnsavedChanges } from "../../navigation/leaveGuard";
import { Banner } from "../Banner";
import { Button } from "../Button";
import { ChangeStatus } from "../ChangeStatus";
import { Inline, Stack } from "../layout";
import { t } from "../strings";
import { Text } from "../Text";
import type { Change } from "../useChange";

interface SaveBarProps {
  dirty: boolean;
  valid: boolean;
  change: Change;
  onSave(): void;
  onBack(): void;
  label?: string;
  /** Why nothing can be saved now, such as an offline router. */
  disabled?: string;
  error?: string;
}

/** A Page's footer. While `dirty`, every way out of the page asks first. */
export function SaveBar(props: SaveBarProps): ReactElement {
  const { dirty, valid, change, onSave, onBack, label = t("save"), disabled, error } = props;
  useUnsavedChanges(dirty && !change.busy);
  const obstacle = disabled ?? (!dirty ? t("nothingChanged") : !valid && t("fixFields"));
  return (
    <Stack gap="md">
      {error && <Banner level="error" message={error} />}
      <Inline>
        <Stack grow>
          {change.status === "idle" ? (
            dirty && <Text variant="caption">{t("unsaved")}</Text>
          ) : (
            <ChangeStatus status={change.status} />
          )}
        </Stack>
        <Button
          variant="neutral"
          label={t("cancel")}
          onPress={onBack}
          style={{ paddingHorizontal: space.lg }}
        />
        <Button label={label} disabled={obstacle} busy={change.busy} onPress={onSave} />
      </Inline>
    </Stack>
  );
}

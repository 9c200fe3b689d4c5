import { formatClockMinutes } from "@porchlight/shared";
import Check from "lucide-react-native/icons/check";
import Pause from "lucide-react-native/icons/pause";
import Play from "lucide-react-native/icons/play";
import X from "lucide-react-native/icons/x";
import { type ReactElement, useState } from "react";
import { useOfflineReason } from "../../session";
import { Button, type Change, confirm, Dialog, IconButton, RadioGroup } from "../../ui";
import { householdKeys } from "../profiles/household";
import { morning } from "./blocked";
import { t } from "./strings";

/** Seconds, or -1 for until resumed. 0 resumes. */
export type PauseLength = number | "morning";

const untilResumed = -1;

interface PauseButtonProps {
  name: string;
  /** Whether it has a pause of its own, which is all that this button can lift. */
  paused: boolean;
  /** What a pause would stop. */
  description: string;
  change: Change;
  send(length: PauseLength): Promise<unknown>;
}

export function PauseButton({ name, paused, description, change, send }: PauseButtonProps): ReactElement {
  const [choosing, setChoosing] = useState(false);
  const mark = change.status === "done" ? Check : change.status === "failed" ? X : undefined;

  function apply(length: PauseLength): void {
    const action = length === 0 ? "resume" : "pause";
    setChoosing(false);
    void change.run(() => send(length), {
      success: t(`${action}Done`),
      failure: t(`${action}Failed`),
      toastDuration: 2000,
      reread: householdKeys,
      tries: 5,
    });
  }

  async function ask(): Promise<void> {
    if (!paused) setChoosing(true);
    else if (await confirm({ title: t("resumeTitle", { name }) })) apply(0);
  }

  return (
    <>
      <IconButton
        icon={mark ?? (paused ? Play : Pause)}
        solid={!mark}
        variant={paused ? "amber" : "neutral"}
        label={t(paused ? "resume" : "pause", { name })}
        busy={change.busy}
        disabled={useOfflineReason()}
        onPress={ask}
      />
      {choosing && (
        <LengthDialog
          name={name}
          description={description}
          onChoose={apply}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

function LengthDialog(props: {
  name: string;
  description: string;
  onChoose(length: PauseLength): void;
  onClose(): void;
}): ReactElement {
  const [length, setLength] = useState<PauseLength>(untilResumed);
  return (
    <Dialog
      title={t("pauseTitle", { name: props.name })}
      description={props.description}
      onClose={props.onClose}
      actions={
        <>
          <Button label={t("yes")} onPress={() => props.onChoose(length)} />
          <Button label={t("cancel")} variant="neutral" onPress={props.onClose} />
        </>
      }
    >
      <RadioGroup<PauseLength>
        label={t("howLong")}
        value={length}
        onChange={setLength}
        options={[
          { value: 30 * 60, label: t("halfHour") },
          { value: 60 * 60, label: t("hour") },
          { value: "morning", label: t("morning", { time: formatClockMinutes(morning) }) },
          { value: untilResumed, label: t("untilResumed") },
        ]}
      />
    </Dialog>
  );
}

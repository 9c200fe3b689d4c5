import { pathTo, validateActivationCode } from "@porchlight/shared";
import Download from "lucide-react-native/icons/download";
import KeyRound from "lucide-react-native/icons/key-round";
import RotateCw from "lucide-react-native/icons/rotate-cw";
import RouterIcon from "lucide-react-native/icons/router";
import Unplug from "lucide-react-native/icons/unplug";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { ActivityIndicator } from "react-native";
import { useRouters } from "../../session";
import { Banner, Button, confirm, Form, SelectField, Stack, TextField, useColors } from "../../ui";
import { StepPage } from "./StepPage";
import { t } from "./strings";
import { useActivation } from "./useActivation";

const obstacleIcons = { needsReboot: RotateCw, updating: Download, offline: Unplug };

export default function ActivateScreen(): ReactElement {
  const colors = useColors();
  const { routers } = useRouters();
  const { stage, error, activate, startAgain } = useActivation();
  const form = useForm({ mode: "onChange", defaultValues: { code: "", oldid: "" } });
  const codeProblem = validateActivationCode(form.watch("code"));

  const search = (): Promise<void> => activate(form.getValues("code"), form.getValues("oldid") || undefined);

  const submit = form.handleSubmit(async ({ oldid }) => {
    const old = routers.find(({ id }) => id === oldid);
    const question = { description: t("replaceDescription"), confirmLabel: t("replace") };
    if (!old || (await confirm({ ...question, title: t("replaceTitle", { name: old.name }) })))
      await search();
  });

  if (stage === "searching") {
    return (
      <StepPage step="Activate" icon={RouterIcon} title={t("searchingTitle")} description={t("searching")}>
        <ActivityIndicator aria-hidden size="large" color={colors.primary} />
      </StepPage>
    );
  }

  if (stage !== "entering") {
    return (
      <StepPage
        step="Activate"
        icon={obstacleIcons[stage]}
        tone="amber"
        title={t(`${stage}Title`)}
        description={t(stage)}
      >
        <Stack gap="sm">
          <Button label={t("retry")} onPress={search} />
          <Button variant="quiet" label={t("anotherCode")} onPress={startAgain} />
        </Stack>
      </StepPage>
    );
  }

  return (
    <StepPage
      step="Activate"
      icon={KeyRound}
      title={t("activateTitle")}
      description={t("activateDescription")}
    >
      {error && <Banner level="error" message={error} />}
      <Form onSubmit={submit}>
        <TextField
          control={form.control}
          name="code"
          label={t("code")}
          validate={validateActivationCode}
          code
          inputMode="numeric"
          autoComplete="off"
        />
        {routers.length > 0 && (
          <SelectField
            control={form.control}
            name="oldid"
            label={t("setUpAs")}
            options={[
              { value: "", label: t("additional") },
              ...routers.map(({ id, name }) => ({ value: id, label: t("replacement", { name }) })),
            ]}
          />
        )}
        <Stack gap="sm">
          <Button label={t("next")} disabled={codeProblem && t("needCode")} onPress={submit} />
          <Button variant="quiet" label={t("whereIsCode")} to={pathTo("helpArticle", { article: "code" })} />
        </Stack>
      </Form>
    </StepPage>
  );
}

import { describeError, normalizeEmail, pathTo, validateEmail } from "@porchlight/shared";
import { type ReactElement, useState } from "react";
import { useForm } from "react-hook-form";
import { go, useParams, useSetParams } from "../../navigation";
import { chooseServer, serverAddress } from "../../session/api";
import {
  Banner,
  Button,
  Form,
  Page,
  PorchScene,
  radius,
  Stack,
  space,
  Text,
  TextField,
  useColors,
} from "../../ui";
import { requestCode } from "./requestCode";
import { serverOrigin } from "./serverOrigin";
import { t } from "./strings";

function validateServer(typed: string): string | undefined {
  if (typed.trim() === "") return t("serverRequired");
  return serverOrigin(typed) ? undefined : t("serverInvalid");
}

export default function WelcomeScreen(): ReactElement {
  const colors = useColors();
  const { error } = useParams();
  const setParams = useSetParams();
  const address = serverAddress.useValue();
  const [editingServer, setEditingServer] = useState(address === "");
  const form = useForm({ mode: "onChange", defaultValues: { email: "", server: address } });
  const typed = form.watch();

  const submit = form.handleSubmit(async (values) => {
    const email = normalizeEmail(values.email);
    const origin = serverOrigin(values.server) ?? address;
    setParams({ error: undefined });
    try {
      if (origin !== address) await chooseServer(origin);
    } catch {
      return form.setError("server", { message: t("serverNotFound", { address: origin }) });
    }
    try {
      await requestCode(email);
      go(pathTo("welcomeConfirmation", { email }));
    } catch (failure) {
      setParams({ error: describeError(failure, t("sendFailed")) });
    }
  });

  return (
    <Page title={t("title")} bare width="narrow">
      <Stack
        align="center"
        style={{ backgroundColor: colors.night, borderRadius: radius.xl, padding: space.xl }}
      >
        <PorchScene width={220} />
      </Stack>
      <Stack gap="xs">
        <Text variant="title" level={1}>
          {t("title")}
        </Text>
        <Text color="inkMuted">{t("tagline")}</Text>
      </Stack>
      {error && <Banner level="error" message={error} />}
      <Form onSubmit={submit}>
        <TextField
          control={form.control}
          name="email"
          label={t("email")}
          hint={t("emailHint")}
          validate={validateEmail}
          inputMode="email"
          autoComplete="email"
          enterKeyHint="go"
        />
        {editingServer && (
          <TextField
            control={form.control}
            name="server"
            label={t("server")}
            hint={t(serverOrigin(typed.server)?.startsWith("http:") ? "serverUnencrypted" : "serverHint")}
            validate={validateServer}
            inputMode="url"
          />
        )}
        <Button
          label={t("continue")}
          busy={form.formState.isSubmitting}
          disabled={validateEmail(typed.email) && t("needEmail")}
          onPress={submit}
        />
      </Form>
      {!editingServer && (
        <Button
          small
          variant="plain"
          label={
            address === process.env.EXPO_PUBLIC_SERVER_URL
              ? t("ownServer")
              : t("changeServer", { host: new URL(address).host })
          }
          onPress={() => setEditingServer(true)}
        />
      )}
    </Page>
  );
}

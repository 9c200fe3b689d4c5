import { ApiError, describeError, normalizeCode, pathTo, routes, unwrap } from "@porchlight/shared";
import MailCheck from "lucide-react-native/icons/mail-check";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { goBack, openLink, useParams } from "../../navigation";
import { api, sessions } from "../../session/api";
import { Button, Form, IconTile, Inline, Page, Stack, space, Text, TextField, useChange } from "../../ui";
import { requestCode } from "./requestCode";
import { t } from "./strings";

export default function ConfirmationScreen(): ReactElement {
  const { email = "" } = useParams();
  const form = useForm({ mode: "onChange", defaultValues: { code: "" } });
  const resend = useChange();
  const verify = normalizeCode(form.watch("code"));

  const submit = form.handleSubmit(async () => {
    if (verify === "") return;
    try {
      await sessions.save(await unwrap(api.POST("/v1/auth/confirmcustomer", { body: { email, verify } })));
      openLink({ href: pathTo("home", { fresh: "good" }) });
    } catch (error) {
      const refused = error instanceof ApiError && error.status === 422;
      form.setError("code", { message: refused ? t("codeRefused") : describeError(error) });
    }
  });

  return (
    <Page title={t("confirmTitle")} bare width="narrow">
      <Stack align="center" style={{ paddingTop: space.xxxl }}>
        <IconTile icon={MailCheck} size={72} />
        <Text variant="title" level={1} center>
          {t("confirmTitle")}
        </Text>
        <Text color="inkMuted" center>
          {email ? t("sentTo", { email }) : t("noEmail")}
        </Text>
      </Stack>
      <Form onSubmit={submit}>
        <TextField
          control={form.control}
          name="code"
          label={t("code")}
          code
          autoFocus
          inputMode="numeric"
          autoComplete="one-time-code"
        />
        <Button
          label={t("confirm")}
          busy={form.formState.isSubmitting}
          disabled={verify === "" && t("needCode")}
          onPress={submit}
        />
      </Form>
      <Inline wrap justify="center">
        <Button
          small
          variant="quiet"
          label={t("sendAgain")}
          busy={resend.busy}
          disabled={email === "" && t("noEmail")}
          onPress={() => resend.run(() => requestCode(email), { success: t("sentAgain") })}
        />
        <Button small variant="plain" label={t("goBack")} onPress={() => goBack(routes.welcome)} />
      </Inline>
    </Page>
  );
}

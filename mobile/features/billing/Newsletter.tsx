import { unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import Newspaper from "lucide-react-native/icons/newspaper";
import type { ReactElement } from "react";
import { api } from "../../session";
import { type ChangeOptions, Checkbox, ToggleRow, useChange } from "../../ui";
import { t } from "./strings";

const queryKey = ["newsletter"];

function useNewsletter(): UseQueryResult<{ subscribed: boolean }> {
  return useQuery({ queryKey, queryFn: () => unwrap(api.GET("/v2/account/newsletter")) });
}

const save = (subscribed: boolean): Promise<unknown> =>
  unwrap(api.POST("/v2/account/newsletter", { body: { subscribed } }));

const options = (): ChangeOptions => ({ reread: [queryKey], failure: t("newsletterFailed") });

export function NewsletterRow(): ReactElement {
  const { data, isPending } = useNewsletter();
  return (
    <ToggleRow
      icon={Newspaper}
      title={t("newsletter")}
      subtitle={t("newsletterDetail")}
      value={data?.subscribed === true}
      disabled={isPending}
      save={save}
      options={options}
    />
  );
}

export function NewsletterOptIn(): ReactElement {
  const { data } = useNewsletter();
  const change = useChange();
  return (
    <Checkbox
      label={t("newsletterOptIn")}
      description={t("newsletterDetail")}
      checked={data?.subscribed === true}
      onChange={(subscribed) => change.run(() => save(subscribed), options())}
    />
  );
}

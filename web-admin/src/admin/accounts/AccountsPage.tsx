import { Anchor, Badge, Button } from "@mantine/core";
import { ApiError, formatDate, pathTo, unwrap } from "@porchlight/shared";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { ExternalLink, ScrollText } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { api } from "../../api";
import { Notice } from "../../ui/Notice";
import { Loaded } from "../ui/Loaded";
import { Card, Empty, Facts, Page } from "../ui/layout";
import { Moment } from "../ui/Moment";
import { Impersonate } from "./Impersonate";
import { RouterCard } from "./RouterCard";
import type { AccountRecord } from "./record";

const pollMs = 5000;

export function AccountsPage(): ReactNode {
  const { t } = useTranslation("admin");
  const [query, setQuery] = useSearchParams();
  const text = query.get("q") ?? "";
  const queryClient = useQueryClient();
  const lookup = useQuery({
    queryKey: ["account", text],
    async queryFn() {
      const account = await unwrap(api.POST("/v1/admin/lookupaccount", { body: { lookup_string: text } }));
      queryClient.setQueryData(["account", account.id], account);
      return account;
    },
    enabled: text !== "",
    gcTime: pollMs,
    refetchInterval: ({ state }) => (state.data ? pollMs : false),
  });
  // The account's id outlives a changed email or a deleted router, so it makes the address worth sharing.
  const foundId = lookup.data?.also_matches.length === 0 ? lookup.data.id : text;
  useEffect(() => {
    if (foundId !== text) setQuery({ q: foundId }, { replace: true });
  }, [foundId, text, setQuery]);

  if (lookup.data) {
    return <Loaded query={lookup}>{(account) => <Account account={account} />}</Loaded>;
  }
  return (
    <Page title={t("accounts.title")} intro={t("accounts.intro")}>
      {text === "" && <Empty>{t("accounts.prompt")}</Empty>}
      {lookup.error instanceof ApiError && lookup.error.status === 404 ? (
        <Notice tone="amber">{t("accounts.notFound", { text, reason: lookup.error.message })}</Notice>
      ) : (
        text !== "" && (
          <Loaded query={lookup} failed={t("accounts.failed")}>
            {() => null}
          </Loaded>
        )
      )}
    </Page>
  );
}

function Account({ account }: { account: AccountRecord }): ReactNode {
  const { t } = useTranslation("admin");
  const actions = (
    <>
      {account.stripe_url && (
        <Button
          component="a"
          href={account.stripe_url}
          target="_blank"
          rel="noreferrer"
          variant="default"
          leftSection={<ExternalLink size={18} aria-hidden />}
        >
          {t("accounts.stripe")}
        </Button>
      )}
      <Button
        component={Link}
        href={pathTo("adminAudit", { q: account.id })}
        variant="default"
        leftSection={<ScrollText size={18} aria-hidden />}
      >
        {t("accounts.history")}
      </Button>
      {account.admin ? (
        <Badge variant="light" size="lg">
          {t("accounts.isAdmin")}
        </Badge>
      ) : (
        <Impersonate account={account} />
      )}
    </>
  );
  return (
    <Page title={account.email} aside={actions}>
      {account.also_matches.map((email) => (
        <Notice key={email} tone="amber">
          {t("accounts.alsoMatches")}{" "}
          <Anchor component={Link} href={pathTo("adminAccounts", { q: email })} underline="always">
            {email}
          </Anchor>
        </Notice>
      ))}
      <Card>
        <Facts
          facts={[
            [t("accounts.id"), <code key="id">{account.id}</code>],
            [t("accounts.registered"), formatDate(account.registered)],
            [t("updated"), <Moment key="updated" at={account.updated} />],
            [
              t("accounts.signsInWith"),
              t(account.has_password ? "accounts.password" : "accounts.emailedCode"),
            ],
            [
              t("accounts.stripeCustomer"),
              account.stripe_customer_id && <code key="stripe">{account.stripe_customer_id}</code>,
            ],
          ]}
        />
      </Card>
      {account.adapters.length === 0 && <Empty>{t("accounts.noRouters")}</Empty>}
      {account.adapters.map((router) => (
        <RouterCard key={router.id} router={router} />
      ))}
    </Page>
  );
}

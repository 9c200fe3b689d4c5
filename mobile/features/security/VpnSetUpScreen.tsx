import { pathTo, routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useForm, useWatch } from "react-hook-form";
import { go, goBack } from "../../navigation";
import { releaseLeaveGuard } from "../../navigation/leaveGuard";
import { useOfflineReason, useRouter } from "../../session";
import { Button, Card, EditPage, Loaded, type Option, Page, RadioGroup, Text } from "../../ui";
import { connectTries, useConnect } from "./connect";
import { ProviderFields } from "./ProviderFields";
import { needsUpgrade, type Provider, useProviders } from "./providers";
import { t } from "./strings";
import { initialValues, resolverFor, type VpnValues } from "./vpnForm";

export default function VpnSetUpScreen(): ReactElement {
  const providers = useProviders();
  if (providers.data) return <VpnSetUp providers={providers.data} />;
  return (
    <Page title={t("setUpTitle")} back={routes.security} width="narrow">
      <Loaded query={providers} failure={t("providersFailed")}>
        {() => null}
      </Loaded>
    </Page>
  );
}

function optionOf(provider: Provider, label: string, description: string): Option<string> {
  const value = provider.provider;
  if (provider.supported) return { value, label, description };
  const why = t("notSupportedWhy", { version: provider.supported_version });
  return { value, label, description: why, disabled: t("notSupported") };
}

function VpnSetUp({ providers }: { providers: Provider[] }): ReactElement {
  const router = useRouter();
  const offline = useOfflineReason();
  const connect = useConnect();
  const form = useForm<VpnValues>({
    mode: "onChange",
    defaultValues: initialValues(router, providers),
    resolver: resolverFor(providers),
  });
  const chosenId = useWatch({ control: form.control, name: "provider" });
  const chosen = providers.find(({ provider }) => provider === chosenId);
  const variantsOf = (member: Provider): Provider[] =>
    providers.filter((other) => other.group_name === member.group_name);
  const choose = (id: string): void =>
    form.setValue("provider", id, { shouldDirty: true, shouldValidate: true });
  const locked = needsUpgrade(router, chosenId);

  // A group stands for its chosen variant, else for its first.
  const groups = providers
    .filter((provider) => variantsOf(provider)[0] === provider)
    .map((first) => {
      const group = first.group_name;
      const about = variantsOf(first).length > 1 ? t("anyProvider", { group }) : first.description;
      return optionOf(chosen?.group_name === group ? chosen : first, group, about);
    });

  return (
    <EditPage
      title={t("setUpTitle")}
      back={routes.security}
      form={form}
      saveLabel={t("connect")}
      disabled={offline ?? (locked ? t("needsUpgrade") : undefined)}
      save={async ({ entries }) => {
        const entry = entries[chosenId];
        return chosen && entry && connect.send(chosen, entry);
      }}
      until={connect.isConnected}
      tries={connectTries}
      onSaved={() => {
        connect.announce();
        goBack(routes.security);
      }}
    >
      <Card title={t("provider")}>
        <RadioGroup label={t("provider")} options={groups} value={chosenId} onChange={choose} />
      </Card>
      {chosen && (
        <Card title={chosen.group_name}>
          {variantsOf(chosen).length > 1 && (
            <RadioGroup
              label={t("variant")}
              options={variantsOf(chosen).map((variant) =>
                optionOf(variant, variant.display_name, variant.description),
              )}
              value={chosenId}
              onChange={choose}
            />
          )}
          {locked ? (
            <UpgradeOffer adapterId={router.id} />
          ) : (
            <ProviderFields key={chosenId} form={form} provider={chosen} refusals={connect.refusals} />
          )}
        </Card>
      )}
    </EditPage>
  );
}

function UpgradeOffer({ adapterId }: { adapterId: string }): ReactElement {
  const href = pathTo("accountUpgrade", { adapterId });

  // Choosing a provider that cannot be used yet is no unsaved change.
  function upgrade(): void {
    releaseLeaveGuard();
    go(href);
  }

  return (
    <>
      <Text color="inkMuted">{t("needsUpgrade")}</Text>
      <Button label={t("upgrade")} to={href} onPress={upgrade} />
    </>
  );
}

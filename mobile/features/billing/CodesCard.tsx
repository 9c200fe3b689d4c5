import { formatDate, routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { Linking } from "react-native";
import { Button, Card, Loaded, Stack, Text } from "../../ui";
import { Actions } from "./Actions";
import { type Codes, useCatalogue, useCodes } from "./queries";
import { ClaimButton } from "./Reward";
import { t } from "./strings";

/** Absent where the operator neither sells nor gives codes. */
export function CodesCard(): ReactElement | null {
  const query = useCodes();
  const catalogue = useCatalogue().data;
  const onSale = catalogue?.prices.some(({ recurring }) => !recurring);
  const site = catalogue?.vpn_code_url;
  if (!onSale && !query.error && !query.data?.codes.length && !query.data?.unclaimed_codes.length)
    return null;
  return (
    <Card title={t("codes")}>
      <Loaded query={query} failure={t("codesFailed")} rows={1}>
        {({ codes, unclaimed_codes: [reward, ...others] }) => (
          <>
            {codes.map((owned, index) => (
              <OwnedCode key={owned.code || index} owned={owned} />
            ))}
            <Text variant="caption">{t(codes.length > 0 ? "codeHow" : "noCodes")}</Text>
            <Actions>
              {reward && (
                <ClaimButton small reward={reward} label={t("claim", { count: others.length + 1 })} />
              )}
              {site && codes.length > 0 && (
                <Button small variant="neutral" label={t("openSite")} onPress={() => Linking.openURL(site)} />
              )}
              {onSale && (
                <Button small variant="neutral" label={t("purchaseTitle")} to={routes.accountPurchase} />
              )}
            </Actions>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function OwnedCode({ owned }: { owned: Codes["codes"][number] }): ReactElement {
  return (
    <Stack gap="xs">
      <Text variant="strong" selectable>
        {owned.code || t("codeOwed")}
      </Text>
      <Text variant="caption">{`${t("vpnCode")} · ${formatDate(owned.consumed_on)}`}</Text>
      {!owned.code && <Text variant="caption">{t("codeOwedDetail")}</Text>}
    </Stack>
  );
}

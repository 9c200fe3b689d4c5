import { formatMoney } from "@porchlight/shared";
import Check from "lucide-react-native/icons/check";
import { type ReactElement, useState } from "react";
import { Badge, Button, Card, Inline, Segments, Stack, space, Text, useColors, useLayout } from "../../ui";
import { DeadEnd } from "./BillingPage";
import { includesCode } from "./plans";
import type { Price } from "./queries";
import { t } from "./strings";

interface PriceCardsProps {
  prices: Price[];
  /** The monthly prices that a yearly one is compared with. */
  beside?: Price[];
  currentId?: string;
  onChoose(price: Price): void;
}

/** Plans, under a Monthly/Yearly switch. */
export function PlanPicker(props: PriceCardsProps): ReactElement {
  const [interval, setInterval] = useState<"month" | "year">("year");
  const shown = props.prices.filter(({ recurring }) => recurring?.interval === interval);
  const options = (["month", "year"] as const).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <Stack style={{ width: "100%", maxWidth: 360, alignSelf: "center" }}>
        <Segments
          label={t("interval")}
          options={options}
          value={interval}
          onChange={(value) => setInterval(value)}
        />
      </Stack>
      {shown.length > 0 ? (
        <PriceCards {...props} prices={shown} beside={props.prices} />
      ) : (
        <DeadEnd title={t("nothingOnSale")} description={t("tryOtherPeriod")} />
      )}
    </>
  );
}

export function PriceCards({ prices, beside = [], currentId, onChoose }: PriceCardsProps): ReactElement {
  const { compact } = useLayout();
  const size = compact
    ? { width: "100%" as const }
    : { flexBasis: 270, flexGrow: 1, maxWidth: 400, minHeight: 450 };
  return (
    <Inline wrap gap="lg" align="stretch" justify="center">
      {prices.map((price) => (
        <Card key={price.id} style={size}>
          <Offer price={price} saving={savingOf(price, beside)} />
          {price.id === currentId ? (
            <Button disabled variant="neutral" label={t("currentPlan")} />
          ) : (
            <Button label={t("choose", { name: price.product.name })} onPress={() => onChoose(price)} />
          )}
        </Card>
      ))}
    </Inline>
  );
}

function savingOf(price: Price, all: Price[]): number {
  const monthly = all.find(
    ({ product, recurring, currency }) =>
      product.id === price.product.id && currency === price.currency && recurring?.interval === "month",
  );
  if (!monthly || price.recurring?.interval !== "year") return 0;
  return Math.floor(100 - (100 * price.unit_amount) / (12 * monthly.unit_amount));
}

function Offer({ price, saving }: { price: Price; saving: number }): ReactElement {
  const { product, recurring } = price;
  const colors = useColors();
  const features = product.features.map(({ name }) => name);
  if (recurring && includesCode(product)) features.push(t("withCode"));
  return (
    <Stack style={{ flexGrow: 1, paddingBottom: space.sm }}>
      <Stack gap="xs">
        <Text variant="heading" level={2}>
          {product.name}
        </Text>
        <Text variant="caption">{product.description}</Text>
      </Stack>
      <Inline wrap>
        <Text variant="display">{formatMoney(price.unit_amount, price.currency)}</Text>
        {recurring && (
          <Text color="inkMuted">{t(recurring.interval === "year" ? "eachYear" : "eachMonth")}</Text>
        )}
        {saving > 0 && <Badge tone="success" label={t("saving", { percent: saving })} />}
      </Inline>
      <Stack gap="md">
        {features.map((feature) => (
          <Inline key={feature} align="flex-start">
            <Check size={20} color={colors.primary} style={{ marginTop: 2 }} aria-hidden />
            <Text style={{ flex: 1 }}>{feature}</Text>
          </Inline>
        ))}
      </Stack>
    </Stack>
  );
}

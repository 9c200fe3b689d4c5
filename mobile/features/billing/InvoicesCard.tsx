import { formatDate, formatMoney } from "@porchlight/shared";
import Download from "lucide-react-native/icons/download";
import { type ReactElement, useState } from "react";
import { Linking } from "react-native";
import { Banner, Button, Card, IconButton, Inline, Loaded, Stack, Text } from "../../ui";
import { type Invoices, useInvoices } from "./queries";
import { t } from "./strings";

const atFirst = 5;

export function InvoicesCard(): ReactElement {
  const query = useInvoices();
  const [all, setAll] = useState(false);
  return (
    <Card title={t("invoices")}>
      <Loaded query={query} failure={t("invoicesFailed")} rows={2}>
        {({ invoices, balance, currency }) => (
          <>
            {balance < 0 && (
              <Banner
                level="success"
                message={t("credit", { amount: formatMoney(-balance, currency || undefined) })}
              />
            )}
            {invoices.length === 0 && <Text variant="caption">{t("noInvoices")}</Text>}
            {invoices.slice(0, all ? undefined : atFirst).map((invoice) => (
              <Invoice key={invoice.invoice_id} invoice={invoice} />
            ))}
            {invoices.length > atFirst && (
              <Button
                small
                variant="quiet"
                label={all ? t("showFewer") : t("showAll", { count: invoices.length })}
                onPress={() => setAll(!all)}
              />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Invoice({ invoice }: { invoice: Invoices["invoices"][number] }): ReactElement {
  const date = formatDate(invoice.created);
  const unpaid = invoice.status === "open" || invoice.status === "uncollectible";
  return (
    <Inline>
      <Stack grow style={{ gap: 0 }}>
        <Text>{date}</Text>
        <Text variant="caption" color={unpaid ? "danger" : undefined}>
          {t(invoice.status)}
        </Text>
      </Stack>
      <Text variant="strong">{formatMoney(invoice.total, invoice.currency)}</Text>
      <IconButton
        icon={Download}
        label={t("download", { date })}
        onPress={() => Linking.openURL(invoice.invoice_pdf)}
      />
    </Inline>
  );
}

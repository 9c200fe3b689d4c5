import { routes } from "@porchlight/shared";
import Lock from "lucide-react-native/icons/lock";
import { lazy, type ReactElement, Suspense } from "react";
import { can, useRouter } from "../../session";
import { Button, Card, EmptyState, Loading } from "../../ui";
import { t } from "./strings";
import type { Subject } from "./usage";

const UsageReport = lazy(() => import("./UsageReport"));

/** The usage of a router, a device or a profile. Its code is fetched when it is first shown. */
export function UsagePanel(subject: Subject): ReactElement {
  if (!can(useRouter(), "DATA")) {
    return (
      <Card>
        <EmptyState icon={Lock} tone="neutral" title={t("notInPlan")}>
          <Button small variant="secondary" label={t("seePlans")} to={routes.internet} />
        </EmptyState>
      </Card>
    );
  }
  return (
    <Suspense fallback={<Loading />}>
      <UsageReport key={subject.id} {...subject} />
    </Suspense>
  );
}

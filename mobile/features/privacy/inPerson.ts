import { useSession } from "../../session";
import { t } from "./strings";

/** For a control's `disabled`: why an impersonator may not use it. */
export function useInPersonOnly(): string | undefined {
  return useSession()?.impersonated ? t("ownerOnly") : undefined;
}

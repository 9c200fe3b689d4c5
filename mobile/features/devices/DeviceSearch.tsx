import Search from "lucide-react-native/icons/search";
import SearchX from "lucide-react-native/icons/search-x";
import type { ReactElement } from "react";
import { EmptyState, Input } from "../../ui";
import { t } from "./strings";

const fewEnoughToScan = 8;

interface DeviceSearchProps {
  text: string;
  onChange(text: string): void;
  total: number;
  found: number;
}

/** A search box, once a list is long enough to need one. */
export function DeviceSearch({ text, onChange, total, found }: DeviceSearchProps): ReactElement | null {
  if (total <= fewEnoughToScan && !text) return null;
  return (
    <>
      <Input
        label={t("search")}
        hideLabel
        placeholder={t("searchHint")}
        icon={Search}
        value={text}
        onChangeText={onChange}
      />
      {text !== "" && found === 0 && (
        <EmptyState icon={SearchX} tone="neutral" title={t("noMatch")} description={t("noMatchAbout")} />
      )}
    </>
  );
}

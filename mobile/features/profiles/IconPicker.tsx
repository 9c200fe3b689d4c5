import Fuse from "fuse.js";
import Search from "lucide-react-native/icons/search";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { Input, Text } from "../../ui";
import { IconChoices } from "../devices/IconChoices";
import type { ProfileIcon } from "./icons";
import { t } from "./strings";

const debounceMs = 400;

const labelOf = (name: string): string => name.replace(/-\d+$/, "").replaceAll("-", " ");

/** The icons, with a search that forgives spelling. */
export function IconPicker(props: {
  icons: ProfileIcon[];
  value: string;
  onChange(name: string): void;
}): ReactElement {
  const { icons } = props;
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const index = useMemo(() => new Fuse(icons, { keys: ["name", "keywords"], threshold: 0.5 }), [icons]);
  const found = useMemo(
    () => (search ? index.search(search).map(({ item }) => item) : icons),
    [index, icons, search],
  );

  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), debounceMs);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <>
      <Input
        label={t("searchIcons")}
        hideLabel
        placeholder={t("searchIcons")}
        icon={Search}
        maxLength={32}
        value={typed}
        onChangeText={setTyped}
      />
      {found.length === 0 ? (
        <Text variant="caption">{t("noIcons")}</Text>
      ) : (
        <IconChoices
          label={t("icon")}
          options={found.map(({ name, icon }) => ({ value: name, label: labelOf(name), icon }))}
          value={props.value}
          onChange={props.onChange}
        />
      )}
    </>
  );
}

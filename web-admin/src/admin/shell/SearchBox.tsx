import { Button, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { pathTo } from "@porchlight/shared";
import { Search } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";

/** The look-up, within reach on every page. Its result has an address that can be shared. */
export function SearchBox(): ReactNode {
  const { t } = useTranslation("admin");
  const [, navigate] = useLocation();
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useHotkeys([["/", () => input.current?.select()]]);
  return (
    <search>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          navigate(pathTo("adminAccounts", { q: text.trim() }));
        }}
      >
        <TextInput
          ref={input}
          type="search"
          aria-label={t("shell.search")}
          placeholder={t("shell.searchHint")}
          autoCapitalize="none"
          spellCheck={false}
          leftSection={<Search size={18} aria-hidden />}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Button type="submit" disabled={!text.trim()}>
          {t("lookUp")}
        </Button>
      </form>
    </search>
  );
}

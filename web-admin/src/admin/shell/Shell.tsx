import { Badge, Burger, Drawer } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { Brand } from "../../ui/Brand";
import { Menu } from "./Menu";
import { SearchBox } from "./SearchBox";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { t } = useTranslation("admin");
  const [menuOpen, menu] = useDisclosure();
  const environment = useQuery({ queryKey: ["config"], queryFn: api.config }).data?.environment;
  const heading = (
    <div className="shell-brand">
      <Brand />
      {environment && (
        <Badge variant="light" color={environment === "prod" ? "danger" : "neutral"}>
          {environment === "prod" ? t("shell.production") : environment}
        </Badge>
      )}
    </div>
  );
  return (
    <div className="shell">
      <aside className="shell-side">
        {heading}
        <Menu />
      </aside>
      <Drawer
        opened={menuOpen}
        onClose={menu.close}
        title={heading}
        size={320}
        closeButtonProps={{ "aria-label": t("close"), size: 44 }}
      >
        <Menu onNavigate={menu.close} />
      </Drawer>
      <div className="shell-body">
        <header className="shell-top">
          <Burger
            className="shell-burger"
            size="sm"
            opened={menuOpen}
            onClick={menu.open}
            aria-label={t("shell.menu")}
          />
          <SearchBox />
        </header>
        <main>{children}</main>
      </div>
    </div>
  );
}

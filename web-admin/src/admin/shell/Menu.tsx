import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { api, useSession } from "../../api";
import { pageGroups, pages } from "../pages";

export function Menu({ onNavigate }: { onNavigate?(): void }): ReactNode {
  const { t } = useTranslation("admin");
  const [location] = useLocation();
  const session = useSession();
  return (
    <nav className="menu" aria-label={t("shell.menu")}>
      {pageGroups.map((group) => (
        <div key={group}>
          <p className="menu-heading">{t(`shell.groups.${group}`)}</p>
          {pages
            .filter((page) => page.group === group)
            .map(({ name, path, icon: Icon }) => (
              <Link
                key={name}
                href={path}
                className="menu-item"
                aria-current={path === location ? "page" : undefined}
                onClick={onNavigate}
              >
                <Icon size={18} aria-hidden />
                {t(`${name}.title`)}
              </Link>
            ))}
        </div>
      ))}
      <div className="menu-foot">
        <p className="menu-heading">{session?.email}</p>
        <button type="button" className="menu-item" onClick={api.logout}>
          <LogOut size={18} aria-hidden />
          {t("shell.logout")}
        </button>
      </div>
    </nav>
  );
}

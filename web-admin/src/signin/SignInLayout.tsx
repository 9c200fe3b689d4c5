import "./signIn.css";
import { Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Brand } from "../ui/Brand";
import { usePageTitle } from "../ui/usePageTitle";
import house from "./house.svg";

interface Props {
  title: string;
  intro?: string;
  /** Sits above the title of a page that reports an outcome. */
  emblem?: ReactNode;
  children?: ReactNode;
}

export function SignInLayout({ title, intro, emblem, children }: Props): ReactNode {
  const { t } = useTranslation();
  usePageTitle(title);
  return (
    <div className="sign-in">
      <header className="sign-in-porch">
        <Brand />
        <div className="sign-in-pitch">
          <p>{t("pitch.title")}</p>
          <p>{t("pitch.body")}</p>
        </div>
        <img className="sign-in-house" src={house} alt="" />
      </header>
      <main className="sign-in-page">
        <div aria-live="polite">
          {emblem && <div className="sign-in-emblem">{emblem}</div>}
          <Title order={1}>{title}</Title>
          {intro && (
            <Text c="dimmed" mt="xs">
              {intro}
            </Text>
          )}
        </div>
        {children}
      </main>
    </div>
  );
}

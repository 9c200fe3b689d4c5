import { Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { usePageTitle } from "../../ui/usePageTitle";

interface HeadedProps {
  title: string;
  intro?: ReactNode;
  /** Buttons or badges beside the title. */
  aside?: ReactNode;
  children?: ReactNode;
}

function Heading({ title, intro, aside, order }: HeadedProps & { order: 1 | 2 }): ReactNode {
  return (
    <div className="heading">
      <div>
        <Title order={order}>{title}</Title>
        {intro && (
          <Text c="dimmed" size={order === 1 ? "md" : "sm"} mt={4}>
            {intro}
          </Text>
        )}
      </div>
      {aside && <Group gap="xs">{aside}</Group>}
    </div>
  );
}

export function Page({ children, ...heading }: HeadedProps): ReactNode {
  usePageTitle(heading.title);
  return (
    <Stack gap="lg">
      <Heading order={1} {...heading} />
      {children}
    </Stack>
  );
}

export function Card({ children, title, ...heading }: Partial<HeadedProps>): ReactNode {
  return (
    <section className="card" aria-label={title}>
      {title && <Heading order={2} title={title} {...heading} />}
      {children}
    </section>
  );
}

/** Labelled values in columns. A pair with an empty value is left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="empty">{children}</p>;
}

import type { ReactElement, ReactNode } from "react";
import { View } from "react-native";
import { hasWifi, useConfig, useRouters } from "../../session";
import { type Icon, IconTile, Inline, makeStyles, Page, Stack, space, Text, type Tone } from "../../ui";
import { t } from "./strings";

const allSteps = ["Connect", "Activate", "Subscription", "Wifi", "AllSet"] as const;

type Step = (typeof allSteps)[number];

interface StepPageProps {
  step: Step;
  title: string;
  description: string;
  /** Above the title: an icon, or else a picture. */
  icon?: Icon;
  tone?: Tone;
  picture?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** One screen of onboarding, under the stepper. */
export function StepPage({
  step,
  title,
  description,
  icon,
  tone,
  picture,
  footer,
  children,
}: StepPageProps): ReactElement {
  return (
    <Page title={title} bare width="narrow" footer={footer}>
      <Stepper current={step} />
      {picture}
      <Stack align="center" gap="sm" style={{ paddingVertical: space.sm }}>
        {icon && (
          <View style={{ paddingVertical: space.md }}>
            <IconTile icon={icon} tone={tone} size={72} />
          </View>
        )}
        <Text variant="title" level={1} center aria-live="polite">
          {title}
        </Text>
        <Text color="inkMuted" center>
          {description}
        </Text>
      </Stack>
      {children}
    </Page>
  );
}

function Stepper({ current }: { current: Step }): ReactElement {
  const styles = useStyles();
  const billing = useConfig()?.billing;
  const { router } = useRouters();
  const claimed = current !== "Connect" && current !== "Activate";
  const steps = allSteps.filter((step) => {
    if (step === "Subscription") return billing;
    return step !== "Wifi" || !claimed || !router || hasWifi(router);
  });
  const reached = steps.indexOf(current);
  return (
    <Inline
      gap="xs"
      align="flex-start"
      role="img"
      aria-label={t("progress", { number: reached + 1, count: steps.length, name: t(`step${current}`) })}
    >
      {steps.map((step, index) => (
        <View key={step} style={styles.step}>
          <View style={[styles.bar, index <= reached && styles.reached]} />
          <Text variant="micro" color={step === current ? "primary" : "inkMuted"} center numberOfLines={1}>
            {t(`step${step}`)}
          </Text>
        </View>
      ))}
    </Inline>
  );
}

const useStyles = makeStyles((colors) => ({
  step: { flexGrow: 1, flexShrink: 1, minWidth: 56, gap: 6 },
  bar: { height: 4, borderRadius: 2, backgroundColor: colors.border },
  reached: { backgroundColor: colors.primary },
}));

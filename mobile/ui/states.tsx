import { ConnectionError, describeError, radius, space } from "@porchlight/shared";
import CircleAlert from "lucide-react-native/icons/circle-alert";
import CloudOff from "lucide-react-native/icons/cloud-off";
import type { ReactElement, ReactNode } from "react";
import { View } from "react-native";
import { Button } from "./Button";
import { Inline, Stack } from "./layout";
import { IconTile } from "./marks";
import { t } from "./strings";
import { Text } from "./Text";
import { type Icon, makeStyles, type Tone } from "./theme";

const barWidths = ["55%", "40%", "62%", "48%", "58%", "36%"] as const;

/** The outline of up to six rows, while they load. */
export function Loading({ rows = 3 }: { rows?: number }): ReactElement {
  const styles = useStyles();
  return (
    <Stack gap="xl" role="progressbar" aria-label={t("loading")} style={styles.skeleton}>
      {barWidths.slice(0, rows).map((width) => (
        <Inline key={width} gap="md">
          <View style={styles.tile} />
          <Stack grow gap="sm">
            <View style={[styles.bar, { width }]} />
            <View style={[styles.bar, { width: "25%" }]} />
          </Stack>
        </Inline>
      ))}
    </Stack>
  );
}

interface EmptyStateProps {
  icon: Icon;
  tone?: Tone;
  title: string;
  description?: string;
  /** Buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon, tone, title, description, children }: EmptyStateProps): ReactElement {
  const styles = useStyles();
  return (
    <Stack align="center" style={styles.empty}>
      <IconTile icon={icon} tone={tone} size={56} />
      <Stack gap="xs" align="center" style={styles.words}>
        <Text variant="heading" center>
          {title}
        </Text>
        {description && (
          <Text variant="caption" center>
            {description}
          </Text>
        )}
      </Stack>
      {children}
    </Stack>
  );
}

export function ErrorState(props: { error: unknown; failure?: string; onRetry(): void }): ReactElement {
  const offline = props.error instanceof ConnectionError;
  return (
    <View role="alert">
      <EmptyState
        icon={offline ? CloudOff : CircleAlert}
        tone={offline ? "neutral" : "danger"}
        title={offline ? t("unreachable") : (props.failure ?? t("loadFailed"))}
        description={describeError(props.error)}
      >
        <Button small variant="secondary" label={t("retry")} onPress={props.onRetry} />
      </EmptyState>
    </View>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch(): unknown };
  /** The error's title, such as "Error loading device list". */
  failure?: string;
  rows?: number;
  children(data: Data): ReactNode;
}

/** A query's loading, error and offline states. Data that has loaded once stays through a failed refresh. */
export function Loaded<Data>({ query, failure, rows, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error)
    return <ErrorState error={query.error} failure={failure} onRetry={() => query.refetch()} />;
  return <Loading rows={rows} />;
}

const useStyles = makeStyles((colors) => ({
  skeleton: { padding: space.lg },
  tile: { width: 40, height: 40, borderRadius: radius.md, backgroundColor: colors.border },
  bar: { height: 10, borderRadius: 5, backgroundColor: colors.border },
  empty: { paddingVertical: space.xxl, paddingHorizontal: space.lg },
  words: { width: "100%", maxWidth: 400 },
}));

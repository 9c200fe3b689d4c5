import { pathTo, touchTarget } from "@porchlight/shared";
import Moon from "lucide-react-native/icons/moon";
import Trash from "lucide-react-native/icons/trash";
import type { ReactElement } from "react";
import { type StyleProp, StyleSheet, View, type ViewStyle } from "react-native";
import {
  ChangeStatus,
  IconButton,
  Inline,
  Row,
  Stack,
  space,
  Text,
  useChange,
  useColors,
  useLayout,
} from "../../ui";
import type { Device } from "../devices/devices";
import { describeTonight } from "./bedtime";
import { DelayButtons } from "./DelayButtons";
import { useProfileIcon } from "./icons";
import { ProfilePauseButton } from "./ProfilePauseButton";
import { ProfileStatus } from "./ProfileStatus";
import type { Profile } from "./profiles";
import { t } from "./strings";
import { useDeleteProfile } from "./useDeleteProfile";

interface ProfileRowProps {
  profile: Profile;
  devices: Device[];
  /** Adds the column for deleting. */
  inTable?: boolean;
}

/** One line of columns where there is room; on a phone, bedtime goes on a second. */
export function ProfileRow({ profile, devices, inTable }: ProfileRowProps): ReactElement {
  const { compact } = useLayout();
  const pause = useChange();
  const pauseButton = <ProfilePauseButton profile={profile} change={pause} />;
  const deleteButton = inTable && !profile.system && (
    <DeleteButton profile={profile} hasDevices={devices.length > 0} />
  );
  const name = (
    <Row
      icon={useProfileIcon(profile.icon)}
      tone={profile.blocked ? "amber" : "primary"}
      title={profile.name}
      subtitle={
        <ProfileStatus profile={profile} devices={devices} pause={pause} variant="caption" besideBedtime />
      }
      to={pathTo("profileDetails", { profileId: profile.id })}
      trailing={
        compact ? (
          <>
            {deleteButton}
            {pauseButton}
          </>
        ) : (
          <View />
        )
      }
    />
  );
  if (compact) {
    return (
      <View>
        {name}
        {profile.settings.bedtime.window && <BedtimeCell profile={profile} style={styles.secondLine} />}
      </View>
    );
  }
  return (
    <View style={styles.line}>
      <View style={styles.name}>{name}</View>
      <BedtimeCell profile={profile} style={styles.bedtime} />
      <View style={styles.control}>{pauseButton}</View>
      {inTable && <View style={styles.control}>{deleteButton}</View>}
    </View>
  );
}

/** The titles of the columns. Each control has a label of its own, so screen readers skip these. */
export function ProfileColumns(): ReactElement {
  return (
    <View aria-hidden style={[styles.line, styles.titles]}>
      {(["profile", "bedtime", "internet", "delete"] as const).map((title) => (
        <View
          key={title}
          style={title === "profile" ? styles.name : title === "bedtime" ? styles.bedtime : styles.control}
        >
          <Text variant="micro" color="inkMuted" style={title === "profile" && styles.firstTitle}>
            {t(title)}
          </Text>
        </View>
      ))}
    </View>
  );
}

function BedtimeCell({ profile, style }: { profile: Profile; style: StyleProp<ViewStyle> }): ReactElement {
  const colors = useColors();
  const delay = useChange();
  const { tonight } = profile.settings.bedtime;
  return (
    <Inline style={style}>
      <View style={useLayout().compact && styles.underIcon}>
        <Moon size={16} color={tonight ? colors.amber : colors.borderStrong} />
      </View>
      <Stack grow gap="xs">
        <Text variant="caption" color={tonight?.started ? "amber" : tonight ? "ink" : "inkMuted"}>
          {describeTonight(profile)}
        </Text>
        <ChangeStatus status={delay.status} />
      </Stack>
      <DelayButtons profile={profile} change={delay} />
    </Inline>
  );
}

function DeleteButton({ profile, hasDevices }: { profile: Profile; hasDevices: boolean }): ReactElement {
  const { busy, ask } = useDeleteProfile(profile, hasDevices);
  return (
    <IconButton
      icon={Trash}
      label={t("deleteNamed", { name: profile.name })}
      busy={busy}
      disabled={hasDevices && t("moveFirst")}
      onPress={ask}
    />
  );
}

const styles = StyleSheet.create({
  line: { flexDirection: "row", alignItems: "center", paddingRight: space.xs },
  titles: { paddingVertical: space.md },
  firstTitle: { paddingLeft: space.lg },
  name: { flex: 1, minWidth: 0 },
  bedtime: { flex: 1.15, minWidth: 0, paddingRight: space.sm },
  control: { minWidth: touchTarget + space.xl, alignItems: "center" },
  underIcon: { paddingLeft: space.md, paddingRight: space.lg },
  secondLine: {
    marginTop: -space.xs,
    paddingBottom: space.md,
    paddingLeft: space.lg,
    paddingRight: space.lg,
  },
});

import { routes } from "@porchlight/shared";
import Lock from "lucide-react-native/icons/lock";
import type { ReactElement } from "react";
import { View } from "react-native";
import { tunnelState } from "../features/security/tunnel";
import { currentHref, goToSection } from "../navigation/go";
import { splitHref } from "../navigation/href";
import { can, hasWifi, type Router, useRouters } from "../session";
import { makeStyles, radius, StatusDot, space, Text, type Tone, Touchable, useColors } from "../ui";
import { type Section, sectionAt, sections } from "./sections";
import { t } from "./strings";

const stepsAfterClaim: string[] = [
  routes.routerFound,
  routes.activateSubscription,
  routes.createPrimaryNetwork,
  routes.allSet,
];

/** The seven sections: a row in the header when `inHeader`, else a bar within reach of a thumb. */
export function MainNavigation({ inHeader }: { inHeader: boolean }): ReactElement {
  const styles = useStyles();
  const { router, routers } = useRouters();
  const { path } = splitHref(currentHref.useValue());
  const settingUp = !router || (routers.length === 1 && stepsAfterClaim.includes(path));
  return (
    <View role="navigation" aria-label={t("navigation")} style={inHeader ? styles.row : styles.bar}>
      {sections
        .filter(({ name }) => name !== "wifi" || !router || hasWifi(router))
        .map((section) => (
          <Entry
            key={section.name}
            section={section}
            router={settingUp ? undefined : router}
            current={section === sectionAt(path)}
            inHeader={inHeader}
          />
        ))}
    </View>
  );
}

interface Marker {
  label: string;
  locked?: boolean;
  count?: number;
  tone?: Tone;
}

const tunnelTones = { up: "success", connecting: "neutral", down: "danger" } as const;

function markerOf({ name, needs }: Section, router: Router): Marker | undefined {
  if (needs && !can(router, needs)) return { label: t("entryLocked", { label: t(name) }), locked: true };
  const tunnel = tunnelState(router);
  if (name === "security" && tunnel !== "off")
    return { label: t(`entryVpn${tunnel}`), tone: tunnelTones[tunnel] };
  const count = router.device_count;
  if (name === "devices" && count > 0) return { label: t("entryDevices", { count }), count };
}

interface EntryProps {
  section: Section;
  /** Undefined while the entry is disabled. */
  router: Router | undefined;
  current: boolean;
  inHeader: boolean;
}

function Entry({ section, router, current, inHeader }: EntryProps): ReactElement {
  const styles = useStyles();
  const colors = useColors();
  const marker = router && markerOf(section, router);
  const color = current ? "primary" : "inkMuted";
  return (
    <Touchable
      to={section.href}
      onPress={() => goToSection(section.href)}
      disabled={!router && t("finishSetUp")}
      aria-label={marker?.label ?? t(section.name)}
      aria-current={current ? "page" : undefined}
      style={[
        inHeader ? styles.pill : styles.tab,
        inHeader && current && styles.current,
        !router && styles.disabled,
      ]}
      activeStyle={inHeader && !current && styles.hovered}
    >
      <View style={!inHeader && [styles.tabIcon, current && styles.current]}>
        <section.icon size={inHeader ? 18 : 21} color={colors[color]} strokeWidth={current ? 2.4 : 2} />
      </View>
      <Text
        variant="label"
        color={color}
        numberOfLines={1}
        maxFontSizeMultiplier={1.1}
        style={!inHeader && styles.tabLabel}
      >
        {t(section.name)}
      </Text>
      {marker && (
        <View style={[styles.marker, !inHeader && styles.overIcon, marker.tone && styles.dotMarker]}>
          {marker.locked && <Lock size={10} color={colors.inkMuted} strokeWidth={3} />}
          {marker.tone && <StatusDot tone={marker.tone} />}
          {marker.count !== undefined && (
            <Text variant="micro" maxFontSizeMultiplier={1.1} style={styles.count}>
              {marker.count}
            </Text>
          )}
        </View>
      )}
    </Touchable>
  );
}

const useStyles = makeStyles((colors) => ({
  row: { flexDirection: "row", gap: 2 },
  bar: { flexDirection: "row", width: "100%", maxWidth: 640, alignSelf: "center", paddingHorizontal: 2 },
  pill: {
    flexDirection: "row",
    alignItems: "center",
    gap: 6,
    minHeight: 44,
    paddingHorizontal: space.md,
    borderRadius: radius.pill,
  },
  // Long labels take a little more than their share, so that seven fit on the narrowest phone.
  tab: {
    flexGrow: 1,
    minWidth: 44,
    alignItems: "center",
    gap: 2,
    paddingVertical: space.sm,
    borderRadius: radius.md,
  },
  tabIcon: {
    width: 44,
    height: 28,
    borderRadius: radius.pill,
    alignItems: "center",
    justifyContent: "center",
  },
  tabLabel: { fontSize: 11, lineHeight: 14 },
  current: { backgroundColor: colors.primarySoft },
  hovered: { backgroundColor: colors.surfaceMuted },
  disabled: { opacity: 0.4 },
  marker: {
    minWidth: 16,
    height: 16,
    paddingHorizontal: 3,
    borderRadius: radius.pill,
    alignItems: "center",
    justifyContent: "center",
    backgroundColor: colors.border,
  },
  dotMarker: { minWidth: 8, paddingHorizontal: 0, backgroundColor: "transparent" },
  overIcon: { position: "absolute", top: 3, left: "50%", marginLeft: 8 },
  count: { fontSize: 10, lineHeight: 14 },
}));

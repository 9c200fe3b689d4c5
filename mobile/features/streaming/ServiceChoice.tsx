import { touchTarget, unwrap } from "@porchlight/shared";
import Check from "lucide-react-native/icons/check";
import X from "lucide-react-native/icons/x";
import type { ReactElement } from "react";
import { View } from "react-native";
import { api, useOfflineReason, useRouter } from "../../session";
import {
  Button,
  ChangeStatus,
  Inline,
  makeStyles,
  Row,
  radius,
  space,
  Text,
  Touchable,
  useChange,
  useColors,
  useLayout,
} from "../../ui";
import { Flag } from "./Flag";
import { iconOf, type Place, placeOf, type Service, servicesKey } from "./services";
import { t } from "./strings";

/** One service, and a button for each place that it can be moved to. */
export function ServiceChoice({ service }: { service: Service }): ReactElement {
  const styles = useStyles();
  const { compact } = useLayout();
  const on = useRouter().services.streamrelocation.state;
  const change = useChange();
  const disabled = useOfflineReason() ?? (on ? undefined : t("isOff"));
  const current = placeOf(service);

  function moveTo(place?: Place): void {
    if (place === current) return;
    const body = { id: service.id, country: place?.code ?? "" };
    void change.run(() => unwrap(api.POST("/v1/streaming/cfg", { body })), {
      failure: t(place ? "relocateFailed" : "stopFailed", {
        service: service.name,
        place: place?.caption ?? "",
      }),
      reread: [servicesKey],
    });
  }

  const whereabouts = (
    <Inline>
      {current && <Flag country={current.country} />}
      <Text variant="caption" style={styles.shrink}>
        {current ? t(on ? "relocatedTo" : "heldBack", { place: current.caption }) : t("notRelocated")}
      </Text>
    </Inline>
  );

  return (
    <View role="group" aria-label={service.name}>
      <Row
        icon={iconOf(service)}
        tone={on && current ? "primary" : "neutral"}
        title={service.name}
        subtitle={whereabouts}
        trailing={change.status !== "idle" && <ChangeStatus status={change.status} />}
      />
      <Inline wrap aria-busy={change.busy} style={[styles.places, !compact && styles.underName]}>
        {service.location_caption.map((place) => (
          <PlaceButton
            key={place.code}
            place={place}
            chosen={place === current}
            disabled={disabled}
            onPress={() => moveTo(place)}
          />
        ))}
        {current && (
          <Button
            small
            variant="quiet"
            icon={X}
            label={t("disable")}
            disabled={disabled}
            onPress={() => moveTo()}
          />
        )}
      </Inline>
    </View>
  );
}

interface PlaceButtonProps {
  place: Place;
  chosen: boolean;
  disabled: string | undefined;
  onPress(): void;
}

function PlaceButton({ place, chosen, disabled, onPress }: PlaceButtonProps): ReactElement {
  const styles = useStyles();
  const colors = useColors();
  return (
    <Touchable
      role="radio"
      aria-checked={chosen}
      disabled={disabled}
      onPress={onPress}
      style={[styles.place, chosen && styles.chosen, disabled ? styles.disabled : null]}
      activeStyle={!chosen && styles.active}
    >
      <Flag country={place.country} />
      <Text variant="label" color={chosen ? "primary" : "ink"} style={styles.shrink}>
        {place.caption}
      </Text>
      {chosen && <Check size={16} color={colors.primary} strokeWidth={2.6} />}
    </Touchable>
  );
}

const useStyles = makeStyles((colors) => ({
  places: { paddingHorizontal: space.lg, paddingBottom: space.lg },
  underName: { paddingLeft: space.lg + 40 + space.md },
  place: {
    flexDirection: "row",
    alignItems: "center",
    gap: space.sm,
    minHeight: touchTarget,
    maxWidth: "100%",
    paddingHorizontal: space.md,
    borderRadius: radius.pill,
    borderWidth: 1,
    borderColor: colors.border,
  },
  chosen: { borderColor: colors.primary, backgroundColor: colors.primarySoft },
  active: { backgroundColor: colors.surfaceMuted },
  disabled: { opacity: 0.55 },
  shrink: { flexShrink: 1 },
}));

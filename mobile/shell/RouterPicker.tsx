import { routes } from "@porchlight/shared";
import ChevronDown from "lucide-react-native/icons/chevron-down";
import Plus from "lucide-react-native/icons/plus";
import RouterIcon from "lucide-react-native/icons/router";
import { type ReactElement, useState } from "react";
import { currentHref, go, startOver } from "../navigation/go";
import { splitHref } from "../navigation/href";
import { whenFreeToLeave } from "../navigation/leaveGuard";
import { isOnline, type Router, useRouters } from "../session";
import { Dialog, makeStyles, Row, radius, StatusDot, space, Text, Touchable, useColors } from "../ui";
import { sectionAt } from "./sections";
import { t } from "./strings";

const stateOf = (router: Router): string => t(isOnline(router) ? "online" : "offline");

export function RouterPicker({ router }: { router: Router }): ReactElement {
  const styles = useStyles();
  const colors = useColors();
  const { routers, select, unreachable } = useRouters();
  const [open, setOpen] = useState(false);

  // The screens behind this one show the old router's devices and profiles, so the history goes too.
  function switchTo(id: string): void {
    setOpen(false);
    if (id === router.id) return;
    whenFreeToLeave(() => {
      startOver(sectionAt(splitHref(currentHref.get()).path)?.href ?? routes.home);
      void select(id);
    });
  }

  function addRouter(): void {
    setOpen(false);
    go(routes.getConnected);
  }

  return (
    <>
      <Touchable
        aria-label={t("pickRouter", { name: router.name, state: stateOf(router) })}
        aria-expanded={open}
        onPress={() => setOpen(true)}
        style={styles.picker}
        activeStyle={styles.active}
      >
        <StatusDot tone={unreachable ? "neutral" : isOnline(router) ? "success" : "danger"} />
        <Text variant="strong" numberOfLines={1} style={styles.name}>
          {router.name}
        </Text>
        <ChevronDown size={16} color={colors.inkMuted} />
      </Touchable>
      {open && (
        <Dialog rows corner title={t("routers")} onClose={() => setOpen(false)}>
          {routers.map((other) => (
            <Row
              key={other.id}
              icon={RouterIcon}
              tone={isOnline(other) ? "primary" : "neutral"}
              title={other.name}
              subtitle={stateOf(other)}
              value={other.id === router.id ? t("selected") : undefined}
              onPress={() => switchTo(other.id)}
            />
          ))}
          <Row icon={Plus} title={t("newRouter")} to={routes.getConnected} onPress={addRouter} />
        </Dialog>
      )}
    </>
  );
}

const useStyles = makeStyles((colors) => ({
  picker: {
    flexShrink: 1,
    flexDirection: "row",
    alignItems: "center",
    gap: space.sm,
    minHeight: 44,
    paddingHorizontal: space.md,
    borderRadius: radius.pill,
  },
  active: { backgroundColor: colors.surfaceMuted },
  name: { flexShrink: 1 },
}));

import type { ReactElement } from "react";
import { View } from "react-native";
import { type Icon, makeStyles, radius, space, Text, Touchable, useColors, useLayout } from "../../ui";

interface IconChoicesProps {
  label: string;
  options: { value: string; label: string; icon: Icon }[];
  value: string;
  onChange(value: string): void;
  /** Writes each label under its icon. */
  captioned?: boolean;
}

/** A grid of pictures, of which one is chosen. */
export function IconChoices({ label, options, value, onChange, captioned }: IconChoicesProps): ReactElement {
  const styles = useStyles();
  const colors = useColors();
  const { compact } = useLayout();
  const columns = captioned ? (compact ? 3 : 5) : compact ? 5 : 8;
  return (
    <View role="radiogroup" aria-label={label} style={styles.grid}>
      {options.map(({ icon: Glyph, ...option }) => {
        const chosen = option.value === value;
        return (
          <View key={option.value} style={[styles.cell, { width: `${100 / columns}%` }]}>
            <Touchable
              role="radio"
              aria-label={option.label}
              aria-checked={chosen}
              onPress={() => onChange(option.value)}
              style={[styles.choice, chosen && styles.chosen]}
              activeStyle={!chosen && styles.active}
            >
              <Glyph size={24} color={chosen ? colors.primary : colors.inkMuted} />
              {captioned && (
                <Text variant="micro" center color={chosen ? "primary" : "inkMuted"}>
                  {option.label}
                </Text>
              )}
            </Touchable>
          </View>
        );
      })}
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  grid: { flexDirection: "row", flexWrap: "wrap", margin: -space.xs },
  cell: { padding: space.xs },
  choice: {
    flexGrow: 1,
    alignItems: "center",
    justifyContent: "center",
    gap: space.xs,
    paddingVertical: space.md,
    borderRadius: radius.md,
    borderWidth: 2,
    borderColor: "transparent",
    backgroundColor: colors.ground,
  },
  chosen: { borderColor: colors.primary, backgroundColor: colors.primarySoft },
  active: { backgroundColor: colors.surfaceMuted },
}));

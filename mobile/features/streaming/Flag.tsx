import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { View } from "react-native";
import { makeStyles } from "../../ui";

/** Drawn, as Windows has no flag emoji. Its place stays blank until the drawings have loaded. */
export function Flag({ country }: { country: string }): ReactElement {
  const Drawing = useQuery({
    queryKey: ["flags"],
    queryFn: async () => (await import("./FlagDrawing")).default,
    staleTime: "static",
  }).data;
  return (
    <View aria-hidden testID={`flag-${country}`} style={useStyles().frame}>
      {Drawing && <Drawing country={country} />}
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  frame: {
    width: 24,
    height: 16,
    borderRadius: 3,
    overflow: "hidden",
    backgroundColor: colors.surfaceMuted,
    boxShadow: `0 0 0 1px ${colors.border}`,
  },
}));

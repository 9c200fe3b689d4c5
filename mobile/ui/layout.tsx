import { space } from "@porchlight/shared";
import type { ReactElement, ReactNode } from "react";
import { type FlexStyle, View, type ViewProps } from "react-native";
import { useLayout } from "./theme";

interface FlowProps extends ViewProps {
  gap?: keyof typeof space;
  align?: FlexStyle["alignItems"];
  justify?: FlexStyle["justifyContent"];
  /** Takes the room that its siblings leave, and lets its text wrap. */
  grow?: boolean;
}

export function Stack({ gap = "lg", align, justify, grow, style, ...rest }: FlowProps): ReactElement {
  const flow = { gap: space[gap], alignItems: align, justifyContent: justify };
  return <View {...rest} style={[flow, grow && { flex: 1, minWidth: 0 }, style]} />;
}

export function Inline({ wrap, style, ...rest }: FlowProps & { wrap?: boolean }): ReactElement {
  const flow = { flexDirection: "row", flexWrap: wrap ? "wrap" : "nowrap" } as const;
  return <Stack gap="sm" align="center" {...rest} style={[flow, style]} />;
}

/** Two columns on a wide screen; on others, `main` above `side`. */
export function Columns({ main, side }: { main: ReactNode; side: ReactNode }): ReactElement {
  const { wide } = useLayout();
  return (
    <Stack gap={wide ? "xl" : "lg"} style={wide && { flexDirection: "row", alignItems: "flex-start" }}>
      <Stack gap={wide ? "xl" : "lg"} style={wide && { flex: 3, minWidth: 0 }}>
        {main}
      </Stack>
      <Stack gap={wide ? "xl" : "lg"} style={wide && { flex: 2, minWidth: 0 }}>
        {side}
      </Stack>
    </Stack>
  );
}

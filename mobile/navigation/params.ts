import { createContext, useContext } from "react";

export interface ScreenState {
  params: Record<string, string | undefined>;
  /** False while another screen covers this one. */
  focused: boolean;
  /** How far it was scrolled. A browser drops a covered screen, and Back should return to the same place. */
  scroll: { current: number };
  setQuery(values: Record<string, string | undefined>): void;
}

export const ScreenContext = createContext<ScreenState>({
  params: {},
  focused: true,
  scroll: { current: 0 },
  setQuery: () => {},
});

export function useScreen(): ScreenState {
  return useContext(ScreenContext);
}

/** The path's `:names` and the query, together: `const { deviceId, tab } = useParams()`. */
export function useParams(): ScreenState["params"] {
  return useScreen().params;
}

/** Changes this screen's query without adding to the history. Undefined removes a value. */
export function useSetParams(): ScreenState["setQuery"] {
  return useScreen().setQuery;
}

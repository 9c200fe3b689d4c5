import { useEffect } from "react";
import { openLink } from "../../navigation/go";
import type * as Firebase from "../../platform/firebase";
import { loadPush } from "../../platform/push";
import { linkOf } from "./locations";

/** For an effect: listens once Firebase has loaded, until the returned function is called. */
export function listen(start: (push: typeof Firebase) => () => void): () => void {
  const started = loadPush?.().then(start);
  return () => void started?.then((stop) => stop());
}

/** Opens the screen of a tapped push, whether the app was closed or in the background. */
export function usePushTaps(): void {
  useEffect(() => listen((push) => push.onTap(({ data }) => openLink(linkOf(data)))), []);
}

import type { Site } from "./site";

export const site: Site | undefined = {
  origin: window.location.origin,
  path: () => window.location.pathname,
  leaveFor: (path) => window.location.replace(path),
  warnBeforeClosing() {
    const warn = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  },
};

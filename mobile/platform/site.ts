/** The website that the app is a part of. */
export interface Site {
  origin: string;
  path(): string;
  /** Loads another page of it afresh, such as those that web-admin draws. */
  leaveFor(path: string): void;
  /** Has the browser ask before the tab closes, until the returned function is called. */
  warnBeforeClosing(): () => void;
}

/** On a phone there is none. */
export const site: Site | undefined = undefined;

/** A place in the app is a path and a query, the same in a URL, a deep link and a push. */
export function splitHref(href: string): { path: string; query: Record<string, string> } {
  const [, path = "", search = ""] = /^([^?#]*)\??([^#]*)/.exec(href) ?? [];
  return { path: path.replace(/\/$/, "") || "/", query: Object.fromEntries(new URLSearchParams(search)) };
}

export function joinHref(path: string, query: Record<string, string | undefined>): string {
  const present = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return present.length > 0 ? `${path}?${new URLSearchParams(present)}` : path;
}

export function isUnder(path: string, section: string): boolean {
  return path === section || path.startsWith(`${section}/`);
}

/** The values of a pattern's `:names`, or undefined when the path has another shape. */
export function matchPath(pattern: string, path: string): Record<string, string> | undefined {
  const wanted = pattern.split("/");
  const given = path.split("/");
  if (wanted.length !== given.length) return undefined;
  const values: Record<string, string> = {};
  for (const [index, part] of wanted.entries()) {
    const text = given[index] ?? "";
    if (part.startsWith(":") && text !== "") {
      try {
        values[part.slice(1)] = decodeURIComponent(text);
      } catch {
        return undefined;
      }
    } else if (part !== text) return undefined;
  }
  return values;
}

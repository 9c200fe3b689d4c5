import { pathTo } from "@porchlight/shared";
import { resolve } from "./resolve";
import { readUrl } from "./urlLinks";

test.each([
  ["visitor", "/home", "/welcome"],
  ["visitor", "/onboarding/help", "/welcome"],
  ["noRouter", "/settings", "/onboarding/get-connected"],
  ["noRouter", "/account", "/onboarding/get-connected"],
  ["noRouter", "/onboarding/all-set", "/onboarding/get-connected"],
  ["noRouter", "/onboarding/help", "/onboarding/help"],
  ["owner", "/", "/home"],
  ["owner", "/welcome", "/home"],
  ["owner", "/home/more", "/home"],
  ["owner", "/devices", "/home"],
  ["owner", "/device", "/device/list"],
  ["owner", "/device/a/b/c", "/device/list"],
  ["owner", "/onboarding", "/onboarding/get-connected"],
  ["owner", "/settings/impersonate", "/settings"],
  ["owner", "/settings/subscription", "/account"],
  ["owner", "/routers", "/account"],
  ["owner", "/account/nothing?reason=code_applied", "/account?reason=code_applied"],
  ["owner", "/onboarding/help/%E0%A4", "/onboarding/get-connected"],
])("for a %s, %s leads to %s", (standing, asked, reached) => {
  expect(resolve(asked, standing).href).toBe(reached);
});

function* seededTexts(count) {
  const pieces = [..."/?&=#%+:. aé家😀\n", "%2F", "settings", "passwordReset", "://"];
  let seed = 1;
  const next = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let made = 0; made < count; made++) {
    yield Array.from({ length: 1 + next(8) }, () => pieces[next(pieces.length)]).join("");
  }
}

test("any text survives a trip through a path and a query", () => {
  for (const text of seededTexts(500)) {
    const values = { article: text, note: text };
    expect(resolve(pathTo("helpArticle", values), "owner").params).toEqual(values);
  }
});

test("any address leads to a screen that redirects no further, and any URL can be read", () => {
  for (const text of seededTexts(500)) {
    for (const standing of ["visitor", "noRouter", "owner"]) {
      const { href } = resolve(`/${text}`, standing);
      expect(resolve(href, standing).href).toBe(href);
    }
    expect(Object.keys(readUrl(`porchlight:${text}`))).toHaveLength(1);
  }
});

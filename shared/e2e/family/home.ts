import type { Locator, Page } from "@playwright/test";
import type { paths } from "../../src";
import { expect, unwrap, waitFor } from "../harness";
import type { Account } from "../harness/accounts";
import type { Router } from "../harness/router";

type Change = paths["/v1/adapter/change"]["get"]["responses"][200]["content"]["application/json"];

/** Sets a home up through the API, so that a test spends its time on the screens. */
export function homeOf({ api }: Account, router: Router) {
  const { id } = router;

  async function settled(sent: Promise<Change>): Promise<void> {
    const { section, pending } = await sent;
    await waitFor("the router to confirm", async () => {
      const change = await unwrap(
        api.GET("/v1/adapter/change", { params: { query: { id, section, pending } } }),
      );
      return change.status === "done" || undefined;
    });
  }

  const listed = () => unwrap(api.GET("/v1/device/list", { params: { query: { id } } }));
  const device = (mac: string) =>
    waitFor(mac, async () => (await listed()).find((known) => known.mac === mac));

  return {
    settled,
    listed,
    device,

    async newProfile(name: string, icon: string, ...members: { mac: string }[]): Promise<string> {
      const profile = (await unwrap(api.POST("/v1/profile/create", { body: { id, name, icon } }))).id;
      for (const { mac } of members) {
        await settled(
          unwrap(api.POST("/v1/device/assign", { body: { id: (await device(mac)).id, profile } })),
        );
      }
      return profile;
    },

    /** Moves the router to a zone where it is now that hour. The browser stays in its own. */
    async setHour(hour: number): Promise<void> {
      const zones = await unwrap(api.GET("/v1/client/timezones"));
      const hourIn = (offset: number): number => new Date(Date.now() + offset * 1000).getUTCHours();
      const zone = zones.find(({ offset }) => hourIn(offset) === hour);
      await settled(unwrap(api.POST("/v1/adapter/cfg/locale", { body: { id, timezone: zone?.name } })));
    },

    /** What the router has cut off. Asked once, because "Done!" must mean that it already has. */
    async expectBlocked(...expected: { mac: string }[]): Promise<void> {
      expect([...(await router.state()).blocked].sort()).toEqual(expected.map(({ mac }) => mac));
    },
  };
}

export const toggle = (page: Page, name: string): Locator => page.getByRole("switch", { name, exact: true });

export const radio = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("radio", { name, exact: true });

export const tab = (page: Page, name: string): Locator => page.getByRole("tab", { name });

/** Text on the screen in front; those behind it stay in the document. */
export const shown = (page: Page, text: string | RegExp): Locator =>
  page.getByText(text).filter({ visible: true }).first();

// The fixtures of the browser tests, which drive the built programs: a server and a mailbox for each
// worker, and for each test an address, an owner and routers of its own.
import { test as base, expect } from "@playwright/test";
import { type Account, Accounts } from "./accounts";
import { type Mailbox, startMailbox } from "./mailbox";
import type { Flags } from "./program";
import { type Router, startRouter } from "./router";
import { checkScreen } from "./screen";
import { type Server, startServer } from "./server";

export { unwrap } from "../../src";
export { type Account, freshEmail } from "./accounts";
export { linkIn } from "./mailbox";
export { type Flags, listen, runProgram, waitFor } from "./program";
export { devices, type Router } from "./router";
export { expect };

interface WorkerFixtures {
  /** More flags for `porchlight serve`. Tests with other flags get another server. */
  serverFlags: Flags;
  mailbox: Mailbox;
  server: Server;
  nextAddress: () => string;
}

interface TestFixtures {
  /** The household's public address, shared by its browser and routers, so rate limits never collide. */
  address: string;
  accounts: Accounts;
  /** A fresh account, signed in in the browser. */
  owner: Account;
  /** Starts an unclaimed router. */
  startRouter: (flags?: Flags) => Promise<Router>;
  /** A router that `owner` has claimed. */
  router: Router;
  /** Any console error fails the test unless allowed. The browser logs one for each refused request. */
  allowConsoleError: (pattern: RegExp) => void;
  checkScreen: (name: string) => Promise<void>;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  serverFlags: [{}, { scope: "worker", option: true }],
  mailbox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const mailbox = await startMailbox();
      await use(mailbox);
      await mailbox.stop();
    },
    { scope: "worker" },
  ],
  server: [
    async ({ mailbox, serverFlags }, use) => {
      const server = await startServer(mailbox.port, serverFlags);
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  nextAddress: [
    async ({ server: _server }, use) => {
      let count = 0;
      await use(() => `198.18.${++count >> 8}.${count & 255}`);
    },
    { scope: "worker" },
  ],

  address: ({ nextAddress }, use) => use(nextAddress()),
  baseURL: ({ server }, use) => use(server.url),
  extraHTTPHeaders: ({ address }, use) => use({ "X-Forwarded-For": address }),
  accounts: ({ server, mailbox, address }, use) => use(new Accounts(server, mailbox, address)),

  async owner({ accounts, context }, use) {
    const owner = await accounts.signUp();
    await accounts.signInBrowser(context, owner);
    await use(owner);
  },

  async startRouter({ server, address }, use) {
    const routers: Router[] = [];
    await use(async (flags = {}) => {
      const router = await startRouter(server, address, flags);
      routers.push(router);
      return router;
    });
    await Promise.all(routers.map((router) => router.stop()));
  },

  async router({ startRouter, owner }, use) {
    const router = await startRouter();
    await router.claim(owner);
    await use(router);
  },

  allowConsoleError: [
    async ({ context, server }, use, testInfo) => {
      const allowed: RegExp[] = [];
      const errors: string[] = [];
      const logStart = server.log().length;
      context.on("weberror", (event) => errors.push(event.error().stack ?? event.error().message));
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      await use((pattern) => allowed.push(pattern));
      if (testInfo.status !== "passed")
        await testInfo.attach("server log", { body: server.log().slice(logStart) });
      const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
      expect(unexpected, "console errors").toEqual([]);
    },
    { auto: true },
  ],

  checkScreen: ({ page }, use) =>
    use((name) => base.step(`check screen ${name}`, () => checkScreen(page, name))),
});

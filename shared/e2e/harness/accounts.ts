import { randomUUID } from "node:crypto";
import type { BrowserContext } from "@playwright/test";
import createClient, { type Client } from "openapi-fetch";
import { type paths, type SignIn, sessionKey, unwrap } from "../../src";
import { linkIn, type Mailbox } from "./mailbox";
import type { Server } from "./server";

export interface Account {
  email: string;
  password: string;
  /** The typed API as this account, in a session apart from the browser's. */
  api: Client<paths>;
}

export function freshEmail(name = "owner"): string {
  return `${name}-${randomUUID().slice(0, 6)}@example.com`;
}

/** Makes and signs in accounts through the API, from one public address. */
export class Accounts {
  /** The typed API as someone who is not signed in. */
  readonly visitor: Client<paths>;

  constructor(
    private readonly server: Server,
    private readonly mailbox: Mailbox,
    private readonly address: string,
  ) {
    this.visitor = this.clientFor(server.appKey);
  }

  clientFor(bearer: string): Client<paths> {
    const headers = { Authorization: `Bearer ${bearer}`, "X-Forwarded-For": this.address };
    return createClient<paths>({ baseUrl: this.server.url, headers });
  }

  async signUp(email = freshEmail()): Promise<Account> {
    const password = "lantern on the step";
    const callback = `${this.server.url}/passwordReset?newCustomer=true`;
    await unwrap(this.visitor.POST("/v1/auth/newcustomer", { body: { email, callback } }));
    const verify = new URL(linkIn(await this.mailbox.next(email))).searchParams.get("verify") ?? "";
    const { token } = await unwrap(
      this.visitor.POST("/v1/auth/confirmcustomer", { body: { verify, pwd: password } }),
    );
    return { email, password, api: this.clientFor(token) };
  }

  logIn({ email, password }: Omit<Account, "api">): Promise<SignIn> {
    return unwrap(this.visitor.POST("/v1/auth/login", { body: { id: email, pwd: password } }));
  }

  /** Leaves the browser as the login page would. */
  async signInBrowser(context: BrowserContext, account: Omit<Account, "api">): Promise<void> {
    const localStorage = [{ name: sessionKey, value: JSON.stringify(await this.logIn(account)) }];
    await context.setStorageState({ cookies: [], origins: [{ origin: this.server.url, localStorage }] });
  }
}

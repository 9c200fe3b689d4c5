import { unwrap } from "@porchlight/shared";
import { api } from "../../session";

/** With no callback, the mail holds a code and a link into the app. */
export async function requestCode(email: string): Promise<void> {
  await unwrap(api.POST("/v1/auth/newcustomer", { body: { email } }));
}

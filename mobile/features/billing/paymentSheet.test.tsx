import { initPaymentSheet, initStripe, presentPaymentSheet } from "@stripe/stripe-react-native";
import { act, fireEvent, screen } from "@testing-library/react-native";
import { go } from "../../navigation";
import { usualReplies } from "../../testing/household";
import { launch } from "../../testing/phone";

const calls = "/v1/subscription/";
const product = {
  id: "basic",
  name: "Privacy Basic",
  description: "",
  features: [],
  metadata: { VPN_CODE: "true" },
};
const price = { id: "price_1", unit_amount: 4900, currency: "usd", recurring: { interval: "year" }, product };

const press = async (name) => {
  const button = await screen.findByRole("button", { name });
  await act(async () => fireEvent.press(button));
};

async function open(href, subscriptions = []) {
  jest.clearAllMocks();
  initPaymentSheet.mockResolvedValue({});
  const app = await launch({
    replies: {
      "/v1/client/config": { ...usualReplies["/v1/client/config"], billing: true },
      [`${calls}config`]: { publishable_key: "pk_test_1", prices: [price], trial_days: 30 },
      [`${calls}list-subscriptions`]: { subscriptions, lapses: [], trial_adapter_ids: [] },
      [`${calls}list-codes`]: { codes: [], unclaimed_codes: [] },
      [`${calls}list-invoices`]: { invoices: [], balance: 0 },
      [`${calls}create-payment-sheet-subscription`]: { client_secret: "pi_1_secret", session_id: "order-1" },
      [`${calls}create-payment-sheet-payment-method-update`]: {
        client_secret: "seti_1_secret",
        session_id: "order-2",
      },
      [`${calls}session-status`]: ({ query }) =>
        query.session_id === "order-1"
          ? { status: "complete", mode: "subscription", products: [product] }
          : { status: "complete", mode: "setup", products: [] },
    },
  });
  await act(async () => go(href));
  return app;
}

async function subscribeWith(result) {
  const app = await open("/account/subscribe/router-1");
  presentPaymentSheet.mockResolvedValueOnce(result);
  await press("Choose Privacy Basic");
  await press("Continue to payment");
  await app.wait(100);
  return app;
}

test("a payment leads to the account, which asks the server what came of it", async () => {
  const app = await subscribeWith({});
  expect(app.callsTo(`${calls}create-payment-sheet-subscription`)).toMatchObject([
    { body: { adapter_id: "router-1", price_id: "price_1" } },
  ]);
  expect(initStripe).toHaveBeenCalledWith({ publishableKey: "pk_test_1" });
  expect(initPaymentSheet).toHaveBeenCalledWith({
    merchantDisplayName: "Porchlight",
    paymentIntentClientSecret: "pi_1_secret",
  });
  await screen.findByText("Subscription created!");
  expect(screen.getByText("Your VPN code will follow by email.")).toBeOnTheScreen();
  expect(app.href()).toBe("/account");
});

test("closing the sheet is no error, and buys nothing", async () => {
  const app = await subscribeWith({
    error: { code: "Canceled", message: "The payment flow has been canceled" },
  });
  expect(presentPaymentSheet).toHaveBeenCalledTimes(1);
  expect(screen.queryByText(/canceled/)).toBeNull();
  expect(app.href()).toBe("/account/subscribe/router-1");
  expect(app.callsTo(`${calls}session-status`)).toEqual([]);
});

test("a decline gives its reason, and the same payment can be tried again", async () => {
  const app = await subscribeWith({ error: { code: "Failed", message: "Your card was declined." } });
  expect(screen.getByText("Your card was declined.")).toBeOnTheScreen();
  expect(app.callsTo(`${calls}session-status`)).toEqual([]);

  presentPaymentSheet.mockResolvedValueOnce({});
  await press("Continue to payment");
  await screen.findByText("Subscription created!");
  expect(app.callsTo(`${calls}create-payment-sheet-subscription`)).toHaveLength(1);
});

test("a new card goes through a SetupIntent", async () => {
  await open("/account/payment-method/sub_1", [
    { subscription_id: "sub_1", adapter_id: "", product_name: "Privacy Basic" },
  ]);
  presentPaymentSheet.mockResolvedValueOnce({});
  await press("Enter payment method");
  expect(initPaymentSheet).toHaveBeenCalledWith({
    merchantDisplayName: "Porchlight",
    setupIntentClientSecret: "seti_1_secret",
  });
  await screen.findByText("Payment method updated!");
});

// Stand-ins for native code only. Everything above them is the real app.

jest.mock(
  "react-native-safe-area-context",
  () => require("react-native-safe-area-context/jest/mock").default,
);

jest.mock("expo-secure-store", () => {
  const items = new Map();
  return {
    items,
    getItemAsync: async (key) => items.get(key) ?? null,
    setItemAsync: async (key, text) => void items.set(key, text),
    deleteItemAsync: async (key) => void items.delete(key),
  };
});

jest.mock("react-native-webview", () => ({ WebView: require("react-native").View }));

jest.mock("@stripe/stripe-react-native", () => ({
  initStripe: jest.fn(),
  initPaymentSheet: jest.fn(),
  presentPaymentSheet: jest.fn(),
  PaymentSheetError: { Failed: "Failed", Canceled: "Canceled", Timeout: "Timeout" },
}));

// Time moves only when a test waits, so no test depends on the machine's speed.
beforeEach(() => jest.useFakeTimers());

import "react-native-gesture-handler/jestSetup";
import { act, fireEvent, screen } from "@testing-library/react-native";
import { go } from "../../navigation/go";
import { launch, refusal } from "../../testing/phone";

jest.mock("react-native-worklets", () => require("react-native-worklets/lib/module/mock"));
jest.mock("react-native-reanimated", () => require("react-native-reanimated/mock"));

// Skia's own stand-in: paths and text are measured by the real Skia, built for WebAssembly.
jest.mock("@shopify/react-native-skia", () => {
  const skia = require("@shopify/react-native-skia/lib/commonjs/mock").Mock(global.CanvasKit);
  const font = require("node:fs").readFileSync(
    require.resolve("@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2"),
  );
  const typeface = skia.Skia.Typeface.MakeFreeTypeFaceFromData(
    skia.Skia.Data.fromBytes(new Uint8Array(font)),
  );
  return { ...skia, matchFont: ({ fontSize }) => skia.Skia.Font(typeface, fontSize) };
});

beforeAll(async () => {
  jest.useRealTimers();
  // Expo's TextDecoder knows only UTF-8.
  global.TextDecoder = require("node:util").TextDecoder;
  global.CanvasKit = await require("canvaskit-wasm/bin/full/canvaskit")();
});

const gigabyte = 1024 ** 3;
const monday = 1_799_643_600;

function week({ query }) {
  const previous = query.previous === "true";
  return (previous ? [4, 4, 4, 4, 4, 4, 4] : [1, 2, 8, 0, 4, 2, 4]).map((gigabytes, day) => ({
    timestamp: monday + (previous ? day - 7 : day) * 86_400,
    rx: gigabytes * gigabyte,
    tx: 0,
    ads: 0,
    threats: 0,
    comparable: previous ? gigabytes * gigabyte : undefined,
  }));
}

async function layOut(app) {
  const layout = { x: 0, y: 0, width: 340, height: 260 };
  const measured = screen.getByRole("slider").findAll(({ type, props }) => type === "View" && props.onLayout);
  await act(async () => measured.map(({ props }) => props.onLayout({ nativeEvent: { layout } })));
  await app.wait(100);
}

test("victory-native draws both periods on labelled axes, and a touch reads a bar out", async () => {
  const app = await launch({ replies: { "/v1/adapter/usage": week } });
  await act(async () => go("/internet?span=7"));
  await screen.findByText("25% less");
  await layOut(app);
  await screen.findByTestId("plot");
  await layOut(app);

  const drawn = (type) => screen.UNSAFE_root.findAllByType(type).map(({ props }) => props);
  const labels = drawn("skText").map(({ text }) => text);
  expect(labels.join()).toBe("2 GB,4 GB,6 GB,8 GB,Mon,Tue,Wed,Thu,Fri,Sat,Sun");
  const [previous, current] = drawn("skPath")
    .filter(({ style }) => style === "fill")
    .map(({ path }) => path.getBounds());
  expect(current.height / previous.height).toBeCloseTo(2, 1);
  expect(previous.x).toBeLessThan(current.x);
  expect(previous.x + previous.width).toBeLessThanOrEqual(340);

  const wednesday = previous.x + (previous.width * 2.5) / 7;
  fireEvent(screen.getByTestId("plot"), "touchStart", { nativeEvent: { locationX: wednesday } });
  expect(screen.getByRole("slider")).toHaveAccessibilityValue({
    text: "Wed, Jan 13: 8 GB. Wed, Jan 6: 4 GB",
  });
  const [highlight] = drawn("skRect");
  expect(highlight.x + highlight.width / 2).toBeCloseTo(wednesday, -1);

  fireEvent(screen.getByRole("slider"), "accessibilityAction", { nativeEvent: { actionName: "increment" } });
  expect(screen.getByText("Thu, Jan 14")).toBeOnTheScreen();
});

test("a chart that cannot load says so, and can be tried again", async () => {
  const app = await launch({ replies: { "/v1/adapter/usage": refusal(422, { detail: "No" }) } });
  await act(async () => go("/internet?span=7"));
  await screen.findByText("Error loading data. Please try again later or contact support");
  app.replies["/v1/adapter/usage"] = week;
  fireEvent.press(screen.getByRole("button", { name: "Try again" }));
  await screen.findByText("25% less");
});

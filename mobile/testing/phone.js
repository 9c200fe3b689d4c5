import { sessionKey } from "@porchlight/shared";
import { act, configure, fireEvent, render, screen } from "@testing-library/react-native";
import { items as secureStore } from "expo-secure-store";
import { AppState, BackHandler, Linking } from "react-native";
import { App } from "../App";
import { currentHref, pendingLink } from "../navigation/go";
import { restoreServerAddress, serverAddress, sessions } from "../session/api";
import { asking } from "../ui/confirm";
import { toasts } from "../ui/toast";
import { signIn, usualReplies } from "./household";

configure({ asyncUtilTimeout: 4000 });

export { secureStore };

/** A reply with a status other than 200. */
export const refusal = (status, body) => () => Response.json(body, { status });

export const noConnection = () => Promise.reject(new TypeError("Network request failed"));

export async function type(label, text) {
  const field = await screen.findByLabelText(label);
  await act(async () => fireEvent.changeText(field, text));
}

function listenersOf(emitter, wantedEvent) {
  const listeners = [];
  jest.spyOn(emitter, "addEventListener").mockImplementation((event, listener) => {
    if (event === wantedEvent) listeners.push(listener);
    return { remove: () => listeners.includes(listener) && listeners.splice(listeners.indexOf(listener), 1) };
  });
  return listeners;
}

/**
 * Starts the whole app. `replies` maps a path to its JSON, or to a function of the request, and may be
 * changed afterwards. `url` is the link that opened the app; `beforeRender` runs while it is still closed.
 */
export async function launch({
  session = signIn,
  server = "https://home.test",
  replies,
  url,
  beforeRender,
} = {}) {
  const calls = [];
  const answers = { ...usualReplies, ...replies };
  global.fetch = async (address, { body, headers }) => {
    const { origin, pathname: path, searchParams } = new URL(address);
    const query = Object.fromEntries(searchParams);
    const call = {
      origin,
      path,
      query,
      body: body && JSON.parse(body),
      authorization: headers.Authorization,
    };
    calls.push(call);
    const answer = answers[path] ?? refusal(404, { detail: `No reply is set for ${path}` });
    const reply = typeof answer === "function" ? await answer(call) : answer;
    return reply instanceof Response ? reply : Response.json(reply);
  };

  secureStore.clear();
  if (server) secureStore.set("porchlight.server", server);
  if (session) secureStore.set(sessionKey, JSON.stringify(session));
  serverAddress.set("");
  await Promise.all([restoreServerAddress(), sessions.load()]);
  for (const store of [pendingLink, asking]) store.set(undefined);
  toasts.set([]);
  currentHref.set("/");

  const backListeners = listenersOf(BackHandler, "hardwareBackPress");
  const stateListeners = listenersOf(AppState, "change");
  const urlListeners = listenersOf(Linking, "url");
  jest.spyOn(Linking, "getInitialURL").mockResolvedValue(url ?? null);
  const exitApp = jest.spyOn(BackHandler, "exitApp").mockReset();

  const wait = (ms = 0) => act(() => jest.advanceTimersByTimeAsync(ms));
  const tell = async (deliver) => {
    await act(async () => deliver());
    await wait(100);
  };

  beforeRender?.();
  render(<App />);
  await wait(100);

  return {
    replies: answers,
    exitApp,
    wait,
    setAppState: (state) => tell(() => stateListeners.map((listener) => listener(state))),
    callsTo: (path) => calls.filter((call) => call.path === path),
    /** The address of the screen in front. */
    href: currentHref.get,
    openUrl: (link) => tell(() => urlListeners.map((listener) => listener({ url: link }))),
    // Android asks the newest listener first, and stops at the first that takes the press.
    pressBack: () => tell(() => backListeners.toReversed().some((listener) => listener())),
  };
}

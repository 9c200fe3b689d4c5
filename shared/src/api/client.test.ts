import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { text } from "node:stream/consumers";
import { createSessionStore } from "../session/store";
import { createApi, unwrap } from "./client";
import { ConnectionError, SessionExpiredError } from "./errors";

const owner = { token: "stale", email: "owner@example.com", admin: false };
const admin = { token: "admin", email: "admin@example.com", admin: true };
const change = { body: { old: "old password", new: "new password" } };

let server: Server;
let requests = [];
let onRenew = null;
let stored = null;

// The far end: only the token "fresh" is good, and each test decides what a renewal gets.
beforeEach(async () => {
  requests = [];
  stored = JSON.stringify(owner);
  onRenew = (reply) => reply(200, { ...owner, token: "fresh" });
  server = createServer(async (request, response) => {
    const reply = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const bearer = request.headers.authorization?.replace("Bearer ", "");
    if (request.url === "/v1/client/config") return reply(200, { app_key: "key" });
    requests.push({ url: request.url, bearer, body: await text(request) });
    if (request.url === "/v1/auth/renew?key=key") return onRenew(reply, response);
    return bearer === "fresh" ? reply(200, {}) : reply(401, { unique_id: 1, detail: "No." });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
});

afterEach(() => {
  server.closeAllConnections();
  server.close();
});

function openTab() {
  const sessions = createSessionStore({
    read: async () => stored,
    write: async (next) => {
      stored = next;
    },
  });
  const onSessionExpired = jest.fn();
  const api = createApi({ baseUrl: `http://127.0.0.1:${server.address().port}`, sessions, onSessionExpired });
  return { api, sessions, onSessionExpired, call: () => unwrap(api.POST("/v1/auth/chgpwd", change)) };
}

const sentTo = (path) => requests.filter(({ url }) => url.startsWith(path));

test("requests that meet a 401 together share one renewal, and each is repeated with its body", async () => {
  const { call, sessions } = openTab();
  await Promise.all([call(), call(), call()]);
  expect(sentTo("/v1/auth/renew")).toHaveLength(1);
  expect(requests.filter(({ bearer }) => bearer === "fresh").map(({ body }) => JSON.parse(body))).toEqual(
    Array(3).fill(change.body),
  );
  expect(sessions.current().token).toBe("fresh");
});

test("a request is repeated once only", async () => {
  onRenew = (reply) => reply(200, { ...owner, token: "still bad" });
  await expect(openTab().call()).rejects.toMatchObject({ status: 401 });
  expect(sentTo("/v1/auth/chgpwd")).toHaveLength(2);
});

test("a renewal that brings a changed email still repeats the request", async () => {
  onRenew = (reply) => reply(200, { token: "fresh", email: "changed@example.com" });
  await expect(openTab().call()).resolves.toEqual({});
});

test("a refused renewal signs out", async () => {
  onRenew = (reply) => reply(401, {});
  const { call, onSessionExpired } = openTab();
  await expect(call()).rejects.toThrow(SessionExpiredError);
  expect(stored).toBeNull();
  expect(onSessionExpired).toHaveBeenCalledTimes(1);
});

test.each([
  ["a lost connection", (_, response) => response.destroy(), { name: "ConnectionError" }],
  ["a failing proxy", (reply) => reply(502, "Bad Gateway"), { status: 502 }],
  ["a rate limit", (reply) => reply(429, {}), { status: 429 }],
])("%s during renewal keeps the session", async (_, renewal, failure) => {
  onRenew = renewal;
  await expect(openTab().call()).rejects.toMatchObject(failure);
  expect(JSON.parse(stored)).toEqual(owner);
});

test("a tab that loses the race to renew takes the winner's token", async () => {
  onRenew = (reply) => {
    stored = JSON.stringify({ ...owner, token: "fresh" });
    reply(401, {});
  };
  const { call, onSessionExpired } = openTab();
  await expect(call()).resolves.toEqual({});
  expect(onSessionExpired).not.toHaveBeenCalled();
});

test("a renewal does not undo a logout in another tab", async () => {
  onRenew = (reply) => {
    stored = null;
    reply(200, { ...owner, token: "fresh" });
  };
  await expect(openTab().call()).rejects.toThrow(SessionExpiredError);
  expect(stored).toBeNull();
});

test("an expired impersonation restores the admin, as whom nothing is repeated", async () => {
  stored = JSON.stringify({ ...owner, originalImpersonatorUser: admin });
  onRenew = (reply) => reply(401, {});
  await expect(openTab().call()).rejects.toThrow(SessionExpiredError);
  expect(JSON.parse(stored)).toEqual(admin);
  expect(requests.map(({ bearer }) => bearer)).not.toContain("admin");
});

test("a login carries the app key, and its 401 renews nothing", async () => {
  await openTab().api.POST("/v1/auth/login", { body: { id: owner.email, pwd: "wrong" } });
  expect(requests).toMatchObject([{ url: "/v1/auth/login", bearer: "key" }]);
});

test("logout ends an impersonator's own session too", async () => {
  stored = JSON.stringify({ ...owner, originalImpersonatorUser: admin });
  await openTab().api.logout();
  expect(
    sentTo("/v1/auth/logout")
      .map(({ bearer }) => bearer)
      .sort(),
  ).toEqual(["admin", "stale"]);
  expect(stored).toBeNull();
});

test("with the server gone, calls fail but logout works", async () => {
  const { api, call } = openTab();
  server.close();
  await expect(call()).rejects.toThrow(ConnectionError);
  expect(stored).not.toBeNull();
  await api.logout();
  expect(stored).toBeNull();
});

test.each(["{", "null", "7", '{"token":1}'])("the stored text %s counts as signed out", async (damaged) => {
  stored = damaged;
  expect(await openTab().sessions.load()).toBeNull();
});

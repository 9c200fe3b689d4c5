import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { unwrap } from "../../src";
import type { Account } from "./accounts";
import { type Flags, startProgram, waitFor } from "./program";
import type { Server } from "./server";
import { startUplink } from "./uplink";

/** The devices that are at home on every test router. */
export const devices = {
  tablet: { mac: "02:00:00:00:00:01", hostname: "Kids-Tablet", ipv4: "192.168.1.21", connection: "5G" },
  laptop: { mac: "02:00:00:00:00:02", hostname: "Work-Laptop", ipv4: "192.168.1.22", connection: "5G" },
  tv: { mac: "02:00:00:00:00:03", hostname: "Living-Room-TV", ipv4: "192.168.1.23", connection: "wired" },
};

/** What the simulator says of itself. `applied` and `status` are the protocol's State and Status. */
export interface RouterState {
  router_id: string;
  activation_code: string;
  connected: boolean;
  claimed: boolean;
  applied: Record<"revisions" | "rules" | "wifi" | "vpn" | "system", Record<string, unknown>>;
  status: Record<string, unknown>;
  /** The MACs of the devices that have no internet. */
  blocked: string[];
}

export interface Router {
  id: string;
  mac: string;
  activationCode: string;
  setupUrl: string;
  state(): Promise<RouterState>;
  /** Works one of the simulator's controls, such as `control("offline", { offline: true })`. */
  control(name: string, body?: object): Promise<void>;
  /** Activates it for an account, and waits until the server lists its devices. */
  claim(owner: Account): Promise<void>;
  log(): string;
  stop(): Promise<void>;
}

/** Runs the built agent on the simulated System, and waits until it has its activation code. */
export async function startRouter(server: Server, address: string, flags: Flags): Promise<Router> {
  const uplink = await startUplink(server.port, address);
  const stateDir = await mkdtemp(path.join(tmpdir(), "porchlight-router-"));
  const mac = `02${randomBytes(5).toString("hex").replace(/../g, ":$&")}`;
  const agent = startProgram("porchlight-agent", [], {
    system: "sim",
    server: uplink.url,
    "enrolment-key": server.enrolmentKey,
    "state-dir": stateDir,
    "setup-listen": "127.0.0.1:0",
    "sim-mac": mac,
    ...flags,
  });

  const setupUrl = await agent.until(
    "its set-up page",
    () => agent.output().match(/set-up page is listening.*url=(\S+)\s/)?.[1],
  );
  const state = async (): Promise<RouterState> => (await fetch(`${setupUrl}/sim/state`)).json();
  async function control(name: string, body: object = {}): Promise<void> {
    const response = await fetch(`${setupUrl}/sim/${name}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`The simulator refused ${name}: ${await response.text()}`);
  }

  await Promise.all(Object.values(devices).map((device) => control("join", device)));
  const activationCode = await agent.until(
    "its code",
    async () => (await state()).activation_code || undefined,
  );
  const id = (await state()).router_id;

  return {
    id,
    mac,
    activationCode,
    setupUrl,
    state,
    control,
    async claim({ api }) {
      await unwrap(api.GET("/v2/adapter/find", { params: { query: { code: activationCode } } }));
      await unwrap(api.POST("/v1/adapter/claim", { body: { id, timezone: "America/New_York" } }));
      await waitFor("the router's devices", async () => {
        const listed = await unwrap(api.GET("/v1/device/list", { params: { query: { id } } }));
        return listed.length >= Object.keys(devices).length || undefined;
      });
    },
    log: agent.output,
    async stop() {
      await agent.stop();
      uplink.stop();
      await rm(stateDir, { recursive: true });
    },
  };
}

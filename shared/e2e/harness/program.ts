import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo, Server } from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";

export const projectRoot = path.resolve(__dirname, "../../..");

// The developer's own PORCHLIGHT_* settings stay out of the test, and no block list is downloaded.
const env = { PORCHLIGHT_BLOCK_LISTS: "off" };

/** Flags by name, without their dashes. */
export type Flags = Record<string, string>;

export interface Program {
  /** All that it has printed. */
  output(): string;
  /** Polls until `probe` gives a value. Fails with the program's output if it exits first. */
  until<T>(what: string, probe: () => Promise<T | undefined> | T | undefined): Promise<T>;
  stop(): Promise<void>;
}

function builtProgram(name: string): string {
  const file = path.resolve(projectRoot, process.env.BIN_DIR ?? "bin", name);
  if (!existsSync(file)) throw new Error(`${file} is missing: run "make build" first.`);
  return file;
}

/** Runs a command to its end, and returns what it printed. */
export function runProgram(name: string, args: string[], input = ""): string {
  return execFileSync(builtProgram(name), args, { env, input, encoding: "utf8", stdio: "pipe" });
}

export function startProgram(name: string, command: string[], flags: Flags): Program {
  const args = [...command, ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`)];
  const child = spawn(builtProgram(name), args, { env });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
    });
  }
  return {
    output: () => output,
    until: (what, probe) =>
      waitFor(`${name}: ${what}`, () => {
        if (child.exitCode !== null) throw new Error(`${name} exited:\n${output}`);
        return probe();
      }),
    async stop() {
      child.kill();
      await closed;
    },
  };
}

/** Polls until `probe` gives a value, and returns it. */
export async function waitFor<T>(
  what: string,
  probe: () => Promise<T | undefined> | T | undefined,
): Promise<T> {
  let found: T | undefined;
  const look = async (): Promise<T | undefined> => {
    found = await probe();
    return found;
  };
  await expect
    .poll(look, { message: `waiting for ${what}`, intervals: [25, 50, 100], timeout: 60_000 })
    .toBeDefined();
  return found as T;
}

/** Listens on a free loopback port and returns it. */
export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { type Flags, listen, startProgram } from "./program";

export interface Server {
  url: string;
  port: number;
  dataDir: string;
  appKey: string;
  enrolmentKey: string;
  log(): string;
  stop(): Promise<void>;
}

/** Runs the built server as an operator would, behind a proxy on loopback, on an empty data directory. */
export async function startServer(smtpPort: number, flags: Flags): Promise<Server> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const dataDir = await mkdtemp(path.join(tmpdir(), "porchlight-server-"));
  const enrolmentKey = "enrolment-key-for-browser-tests";
  const program = startProgram("porchlight", ["serve"], {
    listen: `127.0.0.1:${port}`,
    data: dataDir,
    "public-url": url,
    "enrolment-key": enrolmentKey,
    "smtp-url": `smtp://127.0.0.1:${smtpPort}?tls=off`,
    "trusted-proxy": "127.0.0.1/32",
    "block-lists": "off",
    ...flags,
  });
  const config = await program.until("its first answer", () =>
    fetch(`${url}/v1/client/config`).catch(() => undefined),
  );
  return {
    url,
    port,
    dataDir,
    appKey: (await config.json()).app_key,
    enrolmentKey,
    log: program.output,
    async stop() {
      await program.stop();
      await rm(dataDir, { recursive: true });
    },
  };
}

// The public URL names the port, so it has to be known before the server starts.
async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await listen(probe);
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

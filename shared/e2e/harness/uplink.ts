import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { listen } from "./program";

export interface Uplink {
  url: string;
  stop(): void;
}

/** A proxy through which a router reaches the server from its household's public address. */
export async function startUplink(serverPort: number, address: string): Promise<Uplink> {
  const proxy = createServer((router) => {
    router.on("error", () => router.destroy());
    // The request that opens a WebSocket is the first on its connection, and starts in its first packet.
    router.once("data", (start) => {
      const server = connect(serverPort, "127.0.0.1");
      server.write(start.toString("latin1").replace("\r\n", `\r\nX-Forwarded-For: ${address}\r\n`), "latin1");
      pipeline(router, server, router, () => undefined);
    });
  });
  return { url: `http://127.0.0.1:${await listen(proxy)}`, stop: () => proxy.close() };
}

import path from "node:path";
import { projectRoot } from "../harness/program";

const sample = (name: string): string => path.join(projectRoot, "server/internal/demo", name);

/** The flags of a server that offers the demo's VPN gateways and streaming locations. */
export const sampleOffer = {
  "vpn-gateways": sample("vpn-gateways.json"),
  "streaming-locations": sample("streaming-locations.json"),
};

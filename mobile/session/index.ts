export { signOut, useConfig, useSession } from "./account";
export { api } from "./api";
export {
  can,
  hasWifi,
  isOnline,
  routersKey,
  syncOf,
  useOfflineReason,
  usePollInterval,
  useRouter,
  useRouters,
} from "./routers";
export type { Permission, Reply, Router } from "./types";

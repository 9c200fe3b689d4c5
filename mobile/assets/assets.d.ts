declare module "*.woff2" {
  const url: string;
  export default url;
}

/** Expo replaces these with their values when it bundles. */
declare const process: { env: Record<`EXPO_PUBLIC_${string}`, string | undefined> };

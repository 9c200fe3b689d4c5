import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Fails the build when the page, scripts, styles, font and images that /login loads outgrow the limit. */
export function firstLoadBudget(limitBytes: number): Plugin {
  return {
    name: "first-load-budget",
    writeBundle(_options, bundle) {
      const entries = Object.values(bundle).filter((file) => file.type === "chunk" && file.isEntry);
      const loaded = new Set(["index.html", ...entries.map((entry) => entry.fileName)]);
      let total = 0;
      // A Set also visits what is added while it is being walked.
      for (const name of loaded) {
        const file = bundle[name];
        if (!file) continue;
        total += gzipSync(file.type === "chunk" ? file.code : file.source).length;
        if (file.type !== "chunk") continue;
        const { importedCss = [], importedAssets = [] } = file.viteMetadata ?? {};
        for (const needed of [...file.imports, ...importedCss, ...importedAssets]) loaded.add(needed);
      }
      const summary = `/login loads ${total} bytes gzipped in ${loaded.size} files; the limit is ${limitBytes}`;
      if (total > limitBytes) this.error(summary);
      this.info(summary);
    },
  };
}

import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { firstLoadBudget } from "./firstLoadBudget.ts";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), firstLoadBudget(150_000)],
  build: {
    outDir: "../server/internal/web/dist/site",
    emptyOutDir: true,
    assetsDir: "site-assets",
    assetsInlineLimit: 0,
  },
  server: { proxy: { "/v1": "http://127.0.0.1:8080", "/v2": "http://127.0.0.1:8080" } },
});

import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built site works from any folder of any host.
  base: "./",
  // The package and the example packs lie one folder up.
  server: { host: "127.0.0.1", fs: { allow: [".", "../dist", "../examples/mods"] } },
  preview: { host: "127.0.0.1" },
  worker: { format: "es" },
  // The package's main entry holds the wasm.
  build: { target: "es2023", chunkSizeWarningLimit: 1500 },
});

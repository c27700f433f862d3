import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The linked package lies two folders up.
  server: { host: "127.0.0.1", fs: { allow: [".", "../../dist"] } },
  preview: { host: "127.0.0.1" },
  // The bundle holds Phaser and the wasm.
  build: { target: "es2023", chunkSizeWarningLimit: 3000 },
});

export default {
  base: "./",
  preview: { host: "127.0.0.1" },
  // Phaser and hitwire's embedded wasm are both large.
  build: { target: "es2023", chunkSizeWarningLimit: 3000 },
};

using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(name = "game", worker = (
    compatibilityDate = "2025-01-01",
    modules = [
      (name = "worker.js", esModule = embed "cloudflare/worker.js"),
      (name = "hitwire.wasm", wasm = embed "cloudflare/hitwire.wasm"),
    ],
  ))],
);

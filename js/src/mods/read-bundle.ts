import { requireKnownKeys } from "../values.js";
import { unpack } from "./bundle.js";
import { unreadable } from "./limits.js";
import { accessTo } from "./tables/access.js";
import { build } from "./tables/build.js";
import { openTables } from "./tables/own.js";
import type { Bundle, ResolveOptions } from "./types.js";

/**
 * Opens the bytes of a `Resolved`'s `bundle()`. They come from your own server, so no limit is set on them. `tables`
 * are the client's own, for `applyTables`.
 */
export function readBundle(bytes: Uint8Array, options: Pick<ResolveOptions, "tables"> = {}): Bundle {
  requireKnownKeys("options", options, ["tables"]);
  const { granted, ...bundle } = unpack(bytes);
  const { draft } = build(openTables(options.tables), bundle.content, new Set(granted));
  for (const [id, [{ message }]] of draft.errors)
    throw unreadable(`The tables here are not the server's; give the same ones. In the mod "${id}", ${message}`);
  return Object.freeze({ ...bundle, ...accessTo(draft.tables, bundle.assets, bundle.translate) });
}

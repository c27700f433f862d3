import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { refuse } from "../../encode.js";
import { assetOf } from "../../file-types.js";
import { MAX_MODS, MAX_ZIP_MIB, MIB } from "../limits.js";
import type { Asset, DownloadOptions, IndexEntry, Mod } from "../types.js";
import { fault, fetchBytes } from "./fetch.js";
import { fetchIndex } from "./format.js";
import { type Holdings, select } from "./select.js";

export const MAX_ICON_BYTES = MIB;

/** A mod and what it requires, each as its entry describes it. `read` is `readMods`. */
export async function download(
  id: string,
  index: string,
  holdings: Holdings,
  read: (zip: Uint8Array) => Promise<Mod[]>,
  { signal, onProgress }: DownloadOptions,
): Promise<{ install: Mod[]; required: readonly string[] }> {
  const entries = await fetchIndex(index, signal);
  const name = entries.find((entry) => entry.id === id)?.name;
  if (name === undefined) throw refuse("id", id, "the id of a mod in the index, as from await mods.browse()");
  const selection = select(id, entries, holdings);
  if (!selection) throw fault(name, "unfit");
  const { downloads, required } = selection;
  const total = downloads.reduce((sum, { size }) => sum + size, 0);
  if (total > MAX_ZIP_MIB * MIB || downloads.length > MAX_MODS) throw fault(`${name}, with what it needs,`, "large");
  const install: Mod[] = [];
  let done = 0;
  onProgress?.(0, total);
  for (const entry of downloads) {
    const subject = `The download of ${entry.name}`;
    const onBytes = (received: number) => onProgress?.(done + received, total);
    const bytes = await fetchBytes(entry.url, index, { subject, most: entry.size, excess: "long", signal, onBytes });
    if (bytes.length < entry.size) throw fault(subject, "short");
    if (bytesToHex(sha256(bytes)) !== entry.hash) throw fault(subject, "changed");
    const [mod, ...more] = await read(bytes).catch((cause) => Promise.reject(fault(subject, "malformed", cause)));
    // Or one entry could replace any of the player's mods.
    if (more.length > 0 || mod.id !== entry.id || mod.version !== entry.version) throw fault(subject, "changed");
    install.push(mod);
    done += entry.size;
  }
  signal?.throwIfAborted();
  return { install, required };
}

export async function fetchIcon({ icon, name }: IndexEntry, index: string): Promise<Asset | undefined> {
  if (!icon) return undefined;
  const wanted = { subject: name, most: MAX_ICON_BYTES, excess: "large" } as const;
  const asset = await fetchBytes(icon, index, wanted).then((bytes) => assetOf("", bytes), String);
  return typeof asset === "string" ? undefined : asset;
}

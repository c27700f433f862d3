// A player's set-up as one zip: a folder for each mod, and a file of their switches and settings.
import { isRecord } from "../encode.js";
import { MAX_ZIP_MIB, MIB, notFetched, requireCount, requireSize, unreadable } from "./limits.js";
import { type Listed, nameOf } from "./paths.js";
import type { Choice } from "./storage.js";
import { textOf } from "./text.js";
import type { ModEntry } from "./types.js";
import { filesOf } from "./write.js";

const FILE = "hitwire-profile.json";
const FORMAT = 1;
const MAX_MIB = 4;

export const isProfile = ({ path }: Listed): boolean => nameOf(path).toLowerCase() === FILE;

export async function writeProfile(entries: readonly ModEntry[]): Promise<Uint8Array> {
  const mods = entries.filter(({ source, mod }) => source === "installed" && mod.hash !== "").map(({ mod }) => mod);
  const choices = entries.map(({ mod, source, enabled, settings }) => [
    mod.id,
    { ...(source !== "game" && { enabled }), ...(Object.keys(settings).length > 0 && { settings }) },
  ]);
  const text = JSON.stringify({ format: FORMAT, choices: Object.fromEntries(choices) }, null, 2);
  const files = mods.flatMap((mod, at) => filesOf(mod, `${at + 1}-${mod.id.replace(/\W+/g, "-").slice(0, 40)}/`));
  // Better to say so now than when the zip is all that the player has.
  requireCount("Your set of mods", files.length + 1);
  const size = files.reduce((sum, [, bytes]) => sum + bytes.length, text.length);
  requireSize("Your set of mods", size, MAX_ZIP_MIB);
  const { zipOf } = await import("../zip-writer.js").catch(notFetched("making zips"));
  return zipOf([[FILE, new TextEncoder().encode(text)], ...files]);
}

function choiceOf([id, { enabled, settings }]: [string, Choice]): [string, Choice] {
  if (!["boolean", "undefined"].includes(typeof enabled) || !(settings === undefined || isRecord(settings)))
    throw new Error(`The choice for ${id} is no switch with settings.`);
  return [id, { ...(enabled !== undefined && { enabled }), ...(settings && { settings }) }];
}

export async function readProfile({ size, read }: Listed): Promise<[string, Choice][]> {
  let fault = "are damaged; export them again";
  try {
    if (size > MAX_MIB * MIB) throw new Error(`${FILE} is over ${MAX_MIB} MiB.`);
    const { format, choices } = JSON.parse(textOf(await read()));
    if (format > FORMAT) fault = "are from a newer version of this game; update the game";
    if (format !== FORMAT || !isRecord(choices)) throw new Error(`${FILE} is not of format ${FORMAT}.`);
    return Object.entries(choices as Record<string, Choice>).map(choiceOf);
  } catch (cause) {
    throw unreadable(`The switches and settings in that file ${fault}.`, cause);
  }
}

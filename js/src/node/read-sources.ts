import { HitwireError } from "../index.js";
import type { Source } from "../mods/problems.js";
import { readText } from "./files.js";
import type { Entry } from "./layout.js";
import { requireOwn } from "./links.js";

/** The core takes 16 MiB of text, which is twice that in UTF-16. */
const MAX_MIB = 32;

/** One at a time, so that many files use up neither memory nor file handles. */
export async function readSources(dir: string, entries: readonly Entry[]): Promise<Source[]> {
  const sources: Source[] = [];
  let length = 0;
  for (const { kind, folder, file } of entries) {
    const source = { kind, file: file ?? folder, text: file ? await readText(file, MAX_MIB) : "" };
    length += source.text.length;
    if (length > MAX_MIB * 2 ** 20) {
      const message = `Cannot read ${file}: it takes the mods in ${dir} over ${MAX_MIB} MiB; remove the largest.`;
      throw new HitwireError({ code: "limit_exceeded", path: null, message });
    }
    if (file) requireOwn(source, dir);
    sources.push(source);
  }
  return sources;
}

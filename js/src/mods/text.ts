// The one place where a file's bytes become text.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { createScanner } from "jsonc-parser";
import { placeAt } from "../json.js";
import { problem, warning } from "./problems.js";
import type { Problem } from "./types.js";

/** What stands for bytes that do not decode. */
export const UNDECODED = "\uFFFD";
const CFG_COMMENT = /^[^\S\r\n]*[#;].*/gm;
const MAX_TOLD = 5;

/** UTF-8, or UTF-16 if a byte-order mark says so. Legacy code pages cannot be told apart, so none is guessed. */
export function textOf(bytes: Uint8Array): string {
  /*! Bundles @exodus/bytes, Copyright (c) Exodus Movement (MIT). See hitwire's dist/NOTICES.md. */
  return legacyHookDecode(bytes);
}

/** The offsets of the first values that did not decode, one for each line. */
function undecodedIn(text: string): number[] {
  const offsets = new Map<number, number>();
  const scanner = createScanner(
    text.replace(CFG_COMMENT, (comment) => " ".repeat(comment.length)),
    true,
  );
  while (scanner.getPosition() < text.length && offsets.size < MAX_TOLD) {
    scanner.scan();
    const [start, line] = [scanner.getTokenOffset(), scanner.getTokenStartLine()];
    const at = text.slice(start, scanner.getPosition()).indexOf(UNDECODED);
    if (at >= 0 && !offsets.has(line)) offsets.set(line, start + at);
  }
  return [...offsets.values()];
}

/** The text of a JSON or `.cfg` file, and where it did not decode. Comments do not count. */
export function readText(bytes: Uint8Array, file = ""): { text: string; problems: Problem[] } {
  const text = textOf(bytes);
  // Such as UTF-16 without its mark.
  if (text.includes("\0")) {
    const message = "The file is not in UTF-8, so it cannot be read; save it as UTF-8.";
    return { text, problems: [problem("encoding", message, { file, ...placeAt(text, text.indexOf("\0")) })] };
  }
  const message = "The file is not in UTF-8, so some letters here are lost; save it as UTF-8.";
  const offsets = text.includes(UNDECODED) ? undecodedIn(text) : [];
  return { text, problems: offsets.map((offset) => warning("encoding", message, { file, ...placeAt(text, offset) })) };
}

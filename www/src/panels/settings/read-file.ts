// A dropped file's text. It must decode as `loadMods` does, which runs only in Node; a test compares the two.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { refusal } from "../text.ts";

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

const MAX_FILE_BYTES = 4_000_000;
const ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "windows-1252"];

async function decode(bytes: Uint8Array): Promise<string> {
  // The detector is larger than the rest of the page, so only those who open a file fetch it.
  const { chardet } = await import("jschardet").catch(() =>
    Promise.reject(refusal("The code that reads files did not load; reload the page.")),
  );
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 });
  return legacyHookDecode(bytes, encoding?.replace("16-", "16"));
}

export async function readFile(file: File): Promise<TextFile> {
  if (file.size > MAX_FILE_BYTES) throw refusal("It is over 4 MB, which no config is; choose another file.");
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(refusal("It cannot be read; choose a file.")));
  return { name: file.name, text: await decode(new Uint8Array(buffer)) };
}

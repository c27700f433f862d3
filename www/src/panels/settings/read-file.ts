// A dropped file's text. It must decode as `loadMods` does, which runs only in Node; a test compares the two.
import { refusal } from "../text.ts";

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

const MAX_FILE_BYTES = 4_000_000;

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no mark, the zero half of each ASCII character tells the order.
  const lean = bytes.reduce((sum, byte, at) => (byte === 0 ? sum + (at % 2 ? 1 : -1) : sum), 0);
  if (Math.abs(lean) <= bytes.length / 16) return "utf-8";
  return lean > 0 ? "utf-16le" : "utf-16be";
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  // Some tools end a UTF-16 file with a newline of one byte.
  if (encoding !== "utf-8")
    return new TextDecoder(encoding).decode(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes).replace(/^ï»¿/, "");
  }
}

export async function readFile(file: File): Promise<TextFile> {
  if (file.size > MAX_FILE_BYTES) throw refusal("It is over 4 MB, which no config is; choose another file.");
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(refusal("It cannot be read; choose a file.")));
  return { name: file.name, text: decode(new Uint8Array(buffer)) };
}

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

/** Among more, a short file's few accents would pass for another alphabet's. */
const ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "windows-1252"];

/** A file's text, less any byte-order mark. */
export function decode(bytes: Uint8Array): string {
  /*! Bundles jschardet (0BSD) and @exodus/bytes, Copyright (c) Exodus Movement (MIT). See hitwire's LICENSE. */
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 });
  // The detector spells UTF-16 as Python does, and the decoder as browsers do.
  return legacyHookDecode(bytes, encoding?.replace("16-", "16"));
}

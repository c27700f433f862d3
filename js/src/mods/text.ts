import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** A file's text: UTF-8, or UTF-16 if its byte-order mark says so. A detector of others would be several times this entry's size. */
export function textOf(bytes: Uint8Array): string {
  /*! Bundles @exodus/bytes, Copyright (c) Exodus Movement (MIT). See hitwire's LICENSE. */
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
}

/** Why some of a text could not be read, if so. */
export function encodingFault(text: string): string | undefined {
  const isMisread = text.includes("\uFFFD") || text.includes("\0");
  return isMisread ? "The file is not in UTF-8, so some of its letters are misread; save it as UTF-8." : undefined;
}

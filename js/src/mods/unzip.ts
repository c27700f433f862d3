// zip.js checks each file's size and checksum as it inflates, and knows the encodings that names are written in.
import {
  ERR_ENCRYPTED,
  ERR_INVALID_UNCOMPRESSED_SIZE,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  type Reader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-reader.js";
import { HitwireError } from "../error.js";
import { brief } from "../values.js";
import { MAX_ZIP_MIB, requireCount, requireSize, unreadable } from "./limits.js";
import { isLitter, type Listed, requireInside } from "./paths.js";

const AGAIN = "download it again, or zip the mod's folder anew";
const FAULTS: Readonly<Record<string, string>> = {
  [ERR_ENCRYPTED]: "has a password; zip the mod without one",
  [ERR_UNSUPPORTED_COMPRESSION]: "is compressed in a rare way; zip the mod with the usual method, Deflate",
  [ERR_INVALID_UNCOMPRESSED_SIZE]: `is not of the size that the zip gives; ${AGAIN}`,
};
/** Finder adds a hidden twin of each file, and folders are entries too. */
const ENTRIES_PER_FILE = 4;

/** zip.js has one too, but only in the entries that bring its writer along. */
function readerOf(bytes: Uint8Array): Reader<Uint8Array> {
  const readUint8Array = async (start: number, length: number) => new Uint8Array(bytes.subarray(start, start + length));
  return { size: bytes.length, readUint8Array } as Reader<Uint8Array>;
}

async function inflate(entry: FileEntry, subject: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await entry.arrayBuffer());
  } catch (cause) {
    const fault = FAULTS[(cause as Error).message] ?? `is damaged; ${AGAIN}`;
    throw unreadable(`${subject} holds ${brief(entry.filename)}, which ${fault}.`, cause);
  }
}

/** The files of a zip. `subject` starts its messages. */
export async function listZip(bytes: Uint8Array, subject: string): Promise<Listed[]> {
  /*! Bundles zip.js, Copyright (c) Gildas Lormeau (BSD-3-Clause). See hitwire's LICENSE. */
  const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;
  const files: Listed[] = [];
  let entries = 0;
  let total = 0;
  try {
    for await (const entry of new ZipReader(readerOf(bytes), options).getEntriesGenerator()) {
      const path = requireInside(entry.filename, subject);
      requireCount(subject, ++entries / ENTRIES_PER_FILE);
      if (entry.directory || entry.filename.endsWith("\\") || isLitter(path)) continue;
      requireCount(subject, files.push({ path, size: entry.uncompressedSize, read: () => inflate(entry, subject) }));
      // Entries can share their data, so a small zip could otherwise be read thousands of times.
      total += Math.max(entry.uncompressedSize, entry.compressedSize);
    }
  } catch (cause) {
    if (cause instanceof HitwireError) throw cause;
    const fault =
      bytes[0] === 0x50 && bytes[1] === 0x4b
        ? `is cut off or damaged; ${AGAIN}`
        : "is not a zip; if it is another kind of archive, unpack it and zip the mod's folder";
    throw unreadable(`${subject} ${fault}.`, cause);
  }
  requireSize(subject, total, MAX_ZIP_MIB);
  return files;
}

// zip.js checks each file's size and checksum as it inflates, and knows the encodings that names are written in.
import { HitwireError } from "../error.js";
import { brief } from "../values.js";
import type { FileEntry } from "../zip-reader.js";
import { MAX_ZIP_MIB, requireCount, requireSize, unreadable } from "./limits.js";
import { isLitter, type Listed, requireInside } from "./paths.js";

const AGAIN = "download it again, or zip the mod's folder anew";
/** Finder adds a hidden twin of each file, and folders are entries too. */
const ENTRIES_PER_FILE = 4;
/** Store and Deflate. */
const METHODS = [0, 8];

async function faultOf({ message }: Error, { compressionMethod }: FileEntry): Promise<string> {
  const { ERR_ENCRYPTED, ERR_INVALID_UNCOMPRESSED_SIZE } = await import("../zip-reader.js");
  if (message === ERR_ENCRYPTED) return "has a password; zip the mod without one";
  if (!METHODS.includes(compressionMethod))
    return "is compressed in a rare way; zip the mod with the usual method, Deflate";
  return `${message === ERR_INVALID_UNCOMPRESSED_SIZE ? "is not of the size that the zip gives" : "is damaged"}; ${AGAIN}`;
}

async function inflate(entry: FileEntry, subject: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await entry.arrayBuffer());
  } catch (cause) {
    const fault = await faultOf(cause as Error, entry);
    throw unreadable(`${subject} holds ${brief(entry.filename)}, which ${fault}.`, cause);
  }
}

/** The files of a zip. `subject` starts its messages. */
export async function listZip(bytes: Uint8Array, subject: string): Promise<Listed[]> {
  /*! Bundles zip.js, Copyright (c) Gildas Lormeau (BSD-3-Clause). See hitwire's dist/NOTICES.md. */
  if (typeof DecompressionStream === "undefined")
    throw unreadable(`${subject} cannot be unzipped here; update the browser, or unpack it and add its folder.`);
  const { ZipReader } = await import("../zip-reader.js");
  const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;
  // zip.js can take bytes too, but only through the entries that bring its writer along.
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  const files: Listed[] = [];
  let entries = 0;
  let total = 0;
  try {
    for await (const entry of new ZipReader(stream, options).getEntriesGenerator()) {
      requireCount(subject, ++entries / ENTRIES_PER_FILE);
      if (entry.directory || /(^|[\\/])$/.test(entry.filename)) continue;
      const path = requireInside(entry.filename, subject);
      if (isLitter(path)) continue;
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

// The parts of zip.js that are used. It needs web streams as soon as it runs, so it is imported only to open a zip.
export {
  ERR_ENCRYPTED,
  ERR_INVALID_UNCOMPRESSED_SIZE,
  type FileEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-reader.js";

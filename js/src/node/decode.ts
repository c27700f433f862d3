/** Windows-1252 from 0x80 to 0x9f, where it is not Latin-1. Some versions of Node decode the two alike. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function utf16Order(bytes: Buffer): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  // With no mark, the zero half of each ASCII character tells the order.
  const lean = bytes.reduce((sum, byte, at) => (byte === 0 ? sum + (at % 2 ? 1 : -1) : sum), 0);
  if (Math.abs(lean) <= bytes.length / 16) return undefined;
  return lean > 0 ? "little" : "big";
}

/** The text of a file in UTF-8, UTF-16 or Windows-1252, less any byte-order mark. */
export function decode(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (order) {
    const units = bytes.subarray(0, bytes.length - (bytes.length % 2));
    return (order === "big" ? units.swap16() : units).toString("utf16le").replace(/^\ufeff/, "");
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const latin1 = bytes.toString("latin1").replace(/^\xef\xbb\xbf/, "");
    return latin1.replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
  }
}

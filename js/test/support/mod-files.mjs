// Mods' files, and zips of them that are written field by field, so that a test can copy any program's habits or faults.
import { crc32, deflateRawSync } from "node:zlib";
import { createWorld } from "hitwire";
import { readMods, resolveMods } from "hitwire/mods";

/** Little-endian numbers, each given as `[bytes, value]`. */
function fields(...list) {
  return Buffer.concat(list.map(([size, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, size)));
}

export const FLAGS = { encrypted: 1, sizesAfter: 8, utf8: 0x800 };

/**
 * Each entry is `[name, contents, options]`. A name may be bytes.
 * The options are `flags`, `method`, `size` and `crc`, which by default tell the truth.
 */
export function zipOf(entries, defaults = {}) {
  const [locals, centrals] = [[], []];
  let offset = 0;
  for (const [typed, contents = "", options] of Array.isArray(entries) ? entries : Object.entries(entries)) {
    const [name, bytes] = [Buffer.from(typed), Buffer.from(contents)];
    const { flags = FLAGS.utf8, method = 8, size = bytes.length, crc = crc32(bytes) } = { ...defaults, ...options };
    const data = method === 8 ? deflateRawSync(bytes, { level: 1 }) : bytes;
    const start = fields([2, 20], [2, flags], [2, method], [2, 0], [2, 0x21]);
    const sizes = fields([4, crc], [4, data.length], [4, size]);
    const lengths = fields([2, name.length], [2, 0]);
    const body =
      flags & FLAGS.sizesAfter
        ? [Buffer.alloc(12), lengths, name, data, fields([4, 0x08074b50]), sizes]
        : [sizes, lengths, name, data];
    locals.push(Buffer.concat([fields([4, 0x04034b50]), start, ...body]));
    centrals.push(fields([4, 0x02014b50], [2, 20]), start, sizes, lengths, Buffer.alloc(10), fields([4, offset]), name);
    offset += locals.at(-1).length;
  }
  const directory = Buffer.concat(centrals);
  const count = [2, locals.length];
  const end = fields([4, 0x06054b50], [4, 0], count, count, [4, directory.length], [4, offset], [2, 0]);
  return Buffer.concat([...locals, directory, end]);
}

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);
/** Only the start of a file, which is all that is looked at. */
/** Silence in Opus, as packets of 20 ms. Its last page says that it lasts `claimedSeconds`. */
export function oggOf(seconds, { channels = 1, claimedSeconds = seconds } = {}) {
  let number = 0;
  function page(flags, samples, packets) {
    const head = fields([1, 0], [1, flags], [4, samples], [4, 0], [4, 1], [4, number++], [4, 0], [1, packets.length]);
    const bytes = Buffer.concat([
      Buffer.from("OggS"),
      head,
      Buffer.from(packets.map(({ length }) => length)),
      ...packets,
    ]);
    let crc = 0;
    for (const byte of bytes) {
      crc ^= byte << 24;
      for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
    }
    bytes.writeInt32LE(crc, 22);
    return bytes;
  }
  const about = fields([1, 1], [1, channels], [2, 0], [4, 48000], [2, 0], [1, 0]);
  const pages = [
    page(2, 0, [Buffer.concat([Buffer.from("OpusHead"), about])]),
    page(0, 0, [Buffer.from("OpusTags".padEnd(16, "\0"))]),
  ];
  const total = Math.ceil(seconds * 50);
  for (let done = 0; done < total; done += 250) {
    const packets = Array(Math.min(250, total - done)).fill(Buffer.from([0xf8, 0xff, 0xfe]));
    const isLast = done + 250 >= total;
    pages.push(page(isLast ? 4 : 0, isLast ? Math.round(claimedSeconds * 48000) : (done + 250) * 960, packets));
  }
  return Buffer.concat(pages);
}

/** Silent frames of `size` bytes, given the second and third bytes of their header. */
export const mp3Of = (second, third, size, frames = 20) =>
  Buffer.concat(Array(frames).fill(Buffer.concat([Buffer.from([0xff, second, third, 0xc0])], size)));

export function wavOf({ tag = 1, bits = 16, channels = 1, rate = 8000, size = 1600 } = {}) {
  const block = Math.ceil((channels * bits) / 8);
  const format = fields([4, 16], [2, tag], [2, channels], [4, rate], [4, rate * block], [2, block], [2, bits]);
  const parts = ["RIFF", fields([4, 36 + size]), "WAVEfmt ", format, "data", fields([4, size]), Buffer.alloc(size)];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export const OGG = oggOf(0.1);

/** A pack's text, with each key on a line of its own. */
export const pack = (id, more = {}) => JSON.stringify({ format: 2, id, effects: { e: {} }, ...more }, null, 2);

/** Mods of these packs' texts, in the folders `0/`, `1/` and so on. */
export const modsOf = (...packs) =>
  readMods(Object.fromEntries(packs.map((text, index) => [`${index}/pack.json`, text])));

export const resolve = async (mods, options) => resolveMods(await mods, { createWorld, ...options });

export const idsOf = (mods) => mods.map(({ id }) => id);

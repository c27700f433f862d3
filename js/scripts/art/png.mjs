// Writes a square PNG of 16 shades, which is a fifth of the size of a browser's own.
import { crc32, deflateSync } from "node:zlib";

/** @type {(type: string, data: Uint8Array) => Buffer} */
function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/**
 * @param {number} size Even, and under 256.
 * @param {number[]} inked How much ink each pixel has, from 0 to 255.
 * @param {number[]} colors The ground and the ink.
 */
export function shadedPng(size, inked, colors) {
  const [ground, ink] = colors.map((color) => [color >> 16, (color >> 8) & 255, color & 255]);
  const palette = Array.from({ length: 16 }, (_, shade) =>
    ground.map((from, at) => from + ((ink[at] - from) * shade) / 15),
  );
  const stride = 1 + size / 2;
  const rows = Buffer.alloc(size * stride);
  for (const [at, amount] of inked.entries())
    rows[Math.floor(at / size) * stride + 1 + ((at % size) >> 1)] |= Math.round(amount / 17) << (at % 2 ? 0 : 4);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.from([0, 0, 0, size, 0, 0, 0, size, 4, 3, 0, 0, 0])),
    chunk("PLTE", Buffer.from(palette.flat())),
    chunk("IDAT", deflateSync(rows, { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

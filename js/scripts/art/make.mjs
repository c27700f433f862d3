// Makes the example mods' pictures and sounds anew: node js/scripts/art/make.mjs
import { writeFileSync } from "node:fs";
import { launchChromium } from "../browser.mjs";
import { icons } from "./icons.mjs";
import { shadedPng } from "./png.mjs";
import { sounds } from "./sounds.mjs";
import { sprites } from "./sprites.mjs";

const ICON_PIXELS = 96;

/** @type {(file: string, bytes: Uint8Array) => void} */
const write = (file, bytes) => writeFileSync(new URL(`../../../examples/mods/${file}`, import.meta.url), bytes);

/**
 * Runs in the page, and returns each pixel's ink.
 * @param {{ glyph: import("./glyphs.mjs").Glyph, size: number }} icon
 */
function ink({ glyph: { dim, fill, line, cut }, size }) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(size, size).getContext("2d"));
  pen.scale(size / 32, size / 32);
  pen.translate(4, 4);
  Object.assign(pen, { lineWidth: 2.2, lineCap: "round", lineJoin: "round", globalAlpha: 0.4 });
  pen.fill(new Path2D(dim));
  pen.globalAlpha = 1;
  pen.fill(new Path2D(fill));
  pen.stroke(new Path2D(line));
  pen.globalCompositeOperation = "destination-out";
  pen.fill(new Path2D(cut));
  return String.fromCharCode(...pen.getImageData(0, 0, size, size).data.filter((_, at) => at % 4 === 3));
}

const browser = await launchChromium();
const page = await browser.newPage();
for (const { file, glyph, colors } of icons) {
  const inked = Buffer.from(await page.evaluate(ink, { glyph, size: ICON_PIXELS }), "latin1");
  write(file, shadedPng(ICON_PIXELS, [...inked], colors));
}
for (const [file, [size, frames]] of Object.entries(sprites)) {
  const cells = frames.map((frame) => `<svg width="${size}" height="${size}" viewBox="-16 -16 32 32">${frame}</svg>`);
  await page.setContent(`<div style="display: inline-flex">${cells.join("")}</div>`);
  write(file, await page.locator("div").screenshot({ omitBackground: true }));
}
await browser.close();
for (const { file, bytes } of sounds) write(file, bytes);

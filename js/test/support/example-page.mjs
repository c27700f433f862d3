// For the tests of the example games: what a page shows and plays, seen from outside, and a mod to install in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/shell.mjs";
import { packText, pick, pngOf } from "./mods-page.mjs";

export const near = (actual, expected, margin) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not within ${margin} of ${expected}`);

/** Runs in the page. It watches Web Audio itself: every source that starts, the loops that play, and the speakers. */
export function watchAudio() {
  const [started, loops, meters] = [[], new Map(), []];
  for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
    const { start, stop } = prototype;
    prototype.start = function (when, offset, ...rest) {
      started.push(this.buffer?.duration ?? "tone");
      if (this.loop && offset !== undefined) loops.set(this, offset);
      start.call(this, when, offset, ...rest);
    };
    prototype.stop = function (when) {
      loops.delete(this);
      stop.call(this, when);
    };
  }
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) meters.push(connect.call(this, new AnalyserNode(this.context)));
    return connect.call(this, to, ...rest);
  };
  const isAudible = () =>
    meters.some((meter) => {
      const samples = new Float32Array(meter.fftSize);
      meter.getFloatTimeDomainData(samples);
      return samples.some((sample) => Math.abs(sample) > 1e-4);
    });
  window.audio = { started, loops, isAudible, seconds: () => meters[0].context.currentTime };
}

/** For each colour, the box around its pixels in a screenshot, in CSS pixels; or `null`. */
export async function findColors(page, colors) {
  const png = (await page.screenshot()).toString("base64");
  return page.evaluate(
    async ([png, colors]) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      pen.drawImage(picture, 0, 0);
      const { data, width } = pen.getImageData(0, 0, picture.width, picture.height);
      return colors.map((color) => {
        let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
        for (let at = 0; at < data.length; at += 4) {
          if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) !== color) continue;
          const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
          [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
        }
        if (right === 0) return null;
        [left, top, right, bottom] = [left, top, right, bottom].map((pixels) => pixels / devicePixelRatio);
        return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, bottom };
      });
    },
    [png, colors],
  );
}

/** A WAV of a square wave. */
export function wavOf(seconds) {
  const rate = 8000;
  const samples = Buffer.alloc(seconds * rate, Buffer.from([96, 96, 96, 96, 160, 160, 160, 160]));
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const fields = { 4: 36 + samples.length, 16: 16, 20: 0x1_0001, 24: rate, 28: rate, 32: 0x8_0001, 40: samples.length };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, samples]);
}

export const BRAND = { color: 0xff00ff, soundSeconds: 0.25 };

/** Zips a mod with `hitwire pack`, and picks it in the page's manager. The hero's blows then leave an icon, with a sound. */
export async function installBrand(page) {
  const folder = mkdtempSync(join(tmpdir(), "hitwire-example-"));
  const brand = [
    { apply: "mark", to: "other" },
    { emit: { type: "sound", sound: "./sizzle.wav" }, to: "other" },
  ];
  const effects = {
    iron: { attach: "self.has('player')", rules: [{ on: "dealt", do: brand }] },
    mark: { icon: "./icon.png", seconds: 60 },
  };
  try {
    mkdirSync(join(folder, "brand"));
    writeFileSync(join(folder, "brand/pack.json"), packText("brand", { name: "Brand", version: "1.0.0", effects }));
    writeFileSync(join(folder, "brand/icon.png"), await pngOf(page, `#${BRAND.color.toString(16)}`));
    writeFileSync(join(folder, "brand/sizzle.wav"), wavOf(BRAND.soundSeconds));
    execFileSync(process.execPath, [join(root, "dist/esm/cli.js"), "pack", "brand"], { cwd: folder });
    await pick(page, join(folder, "brand-1.0.0.zip"));
    await page.getByText("Brand", { exact: true }).waitFor();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const hearBrand = (page) =>
  page.waitForFunction(
    (seconds) => window.audio.started.some((length) => Math.abs(length - seconds) < 0.001),
    BRAND.soundSeconds,
    { polling: 20 },
  );

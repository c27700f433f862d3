// The example packs as they were in format 1. Recorded games and older builds need them, so they must not change.
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../fixtures/format-1-packs/", import.meta.url);

export const format1Packs = readdirSync(folder).map((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")));

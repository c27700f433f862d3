// The tables that mods can add to and patch. They have the fields and units of the canvas example's, so one mod fits both.

/** `speed` and `size` are in these parts of a metre. */
export const PER_METRE = 36;

export interface FoeRow {
  readonly id: string;
  readonly name: string;
  readonly health: number;
  readonly speed: number;
  readonly damage: number;
  readonly size: number;
  readonly color: string;
  readonly tags: readonly string[];
  readonly sprite?: string;
  readonly grants?: string;
}

/** From its second of the run on, one of each of its `foes` comes every so often. */
export interface WaveRow {
  readonly from: number;
  readonly everyMs: number;
  readonly foes: readonly string[];
}

export type Rows = { readonly foes: FoeRow[]; readonly waves: WaveRow[] };

export const ROWS: Rows = {
  foes: [
    { id: "slime", name: "Slime", health: 16, speed: 80, damage: 8, size: 16, color: "#8fe36f", tags: [] },
    { id: "imp", name: "Imp", health: 45, speed: 110, damage: 14, size: 15, color: "#ffb35c", tags: [] },
    { id: "bat", name: "Bat", health: 10, speed: 150, damage: 6, size: 14, color: "#9a86c9", tags: [] },
    { id: "wolf", name: "Wolf", health: 90, speed: 165, damage: 20, size: 17, color: "#a9b1bd", tags: [] },
    { id: "king", name: "King", health: 3000, speed: 120, damage: 60, size: 32, color: "#b48cff", tags: ["boss"] },
  ],
  waves: [
    { from: 0, everyMs: 2000, foes: ["slime", "slime", "slime"] },
    { from: 15, everyMs: 2000, foes: ["slime", "slime", "slime", "bat", "bat", "bat"] },
    { from: 40, everyMs: 1800, foes: ["slime", "slime", "slime", "imp", "imp", "imp", "bat", "bat"] },
    { from: 70, everyMs: 1500, foes: ["imp", "imp", "imp", "wolf", "wolf", "bat", "bat", "slime", "slime"] },
    { from: 100, everyMs: 1500, foes: ["king", "wolf", "wolf", "imp", "imp", "imp", "bat", "bat", "bat"] },
  ],
};

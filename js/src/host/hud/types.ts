import type { Bundle, ModLibrary } from "../../mods.js";
import type { PresentOptions } from "../../present.js";
import type { CatalogEntry, Command, Id, Position, Use } from "../../types.js";
import type { Words } from "./words.js";

export const PARTS = ["button", "drop", "offers", "hotbar", "tray"] as const;

/** Each is on unless it is `false`. `button` opens the Mods dialog, and `drop` takes a zip anywhere on the page. */
export type Parts = { [Part in (typeof PARTS)[number]]?: boolean | undefined };

export type HudCommand = Extract<Command, { op: "use" | "choose" }>;

/** What the interface reads of a bundle, which needs none of the game's tables. */
export type Looks = Pick<Bundle, "assets" | "names" | "catalog" | "translate">;

export type Aim = Pick<Use, "target" | "point" | "data">;

export interface HudOptions extends Parts, Pick<PresentOptions, "over" | "project" | "assets" | "locale"> {
  /** The id of the player at this screen. */
  viewer: Id;
  /** A bundle, or its bytes. With a library, there is a Mods dialog too. */
  mods: ModLibrary | Looks | Uint8Array;
  /** Passes on what the player asks for. If it returns the call's result, or a promise of it, a refusal is put in words. */
  send(command: HudCommand): unknown;
  /** Where an entity is in the world, for aiming. */
  locate?: ((id: Id) => Position | null | undefined) | undefined;
  /** The axis that is height. By default, z. */
  up?: "y" | "z" | undefined;
  /** By default, an entity's role. */
  teamOf?: ((id: Id) => string) | undefined;
  /** Aims an ability. Return nothing for the default. */
  aim?: ((ability: CatalogEntry) => Aim | null | undefined) | undefined;
  /** The hotbar's keys, each a `KeyboardEvent.code`. By default, the digits. */
  keys?: readonly string[] | undefined;
  /** In place of the interface's own. */
  words?: Partial<Words> | undefined;
  /** Whether the game stops for an offer, whose cards then cover it and take the arrow keys. */
  pauses?: boolean | undefined;
  /** Called when the dialog or an offer may have opened or closed. */
  onChange?: (() => void) | undefined;
  /** Whether changes to mods wait for a new run, and how the player can start one. */
  newRun?: { isNeeded(): boolean; start?: (() => void) | undefined } | undefined;
}

/** The players' interface. */
export interface Hud {
  /** The `<hitwire-hud>` that lies over the game. */
  readonly element: HTMLElement;
  readonly isManagerOpen: boolean;
  /** The ability on each key of the hotbar, for keeping with a save. */
  slots: readonly (string | null)[];
  mods: HudOptions["mods"];
  /** Call it once a frame. Cooldowns run on by `dtMs` between a server's messages. */
  draw(dtMs: number): void;
  openManager(): Promise<void>;
  /** It is safe to repeat. */
  dispose(): void;
}

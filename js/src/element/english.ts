// All that the manager says in words of its own. Each is a whole phrase, so that another language can order it anew.

import type { FetchFault } from "../mods/types.js";

/** A longer list is given by its first names. */
const MAX_NAMED = 6;

export const listIn =
  (language: string, rest: (count: number) => string) =>
  (names: readonly string[]): string => {
    const more = names.length - MAX_NAMED + 1;
    return new Intl.ListFormat(language).format(more > 1 ? [...names.slice(0, MAX_NAMED - 1), rest(more)] : names);
  };

const some = listIn("en", (count) => `${count} more`);

export type Words = typeof ENGLISH;

export const ENGLISH = {
  mods: "Mods",
  add: "Add mods…",
  addFolder: "Add a folder…",
  dropHere: "or drop zips and folders here",
  tooManyFiles: "That is too many files; drop a mod's own folder.",
  search: "Search mods",
  noMods: "No mods yet. Those that you add appear here.",
  noMatch: "No mod matches your search.",
  pending: "Your changes take effect when the game next starts.",

  yours: "Your mods",
  browse: "Browse",
  loading: "Loading…",
  noneListed: "There are no mods for this game yet.",
  retry: "Try again",
  more: "Show more",
  install: "Install",
  isInstalled: "Installed",
  update: "Update",
  updateTo: (version: string) => `Update to ${version}`,
  youHave: (version: string) => `You have ${version}`,
  downloading: "Downloading",
  size: (kB: number) => `${kB.toLocaleString("en")} kB`,
  homepage: (site: string) => `Homepage: ${site}`,
  /** `message` is the library's, in English. */
  notFetched: (_reason: FetchFault, message: string) => message,
  exportMods: "Export my mods",
  forFriends: "Your mods and settings in one file, for a friend or another browser.",
  willRetune: (names: readonly string[]) => `Your settings for ${some(names)} will be replaced.`,
  retuned: (names: readonly string[]) => `Took over the settings for ${some(names)}.`,

  by: (authors: readonly string[]) => `by ${authors.join(", ")}`,
  bundled: "Comes with the game",
  partOfGame: "Part of the game",
  presetName: (mechanic: string) => `${mechanic} settings`,
  preset: (mechanic: string) => `Changes the settings of ${mechanic}, which stays in the game when this is off.`,
  settings: "Settings",
  settingsOf: (name: string) => `Settings of ${name}`,
  remove: "Remove",
  removeNamed: (name: string) => `Remove ${name}`,
  askRemove: "Remove this mod and its settings?",
  askRemoveOnly: "Remove this mod? Your own settings stay.",
  yesRemove: "Yes, remove",
  keep: "Keep",
  suspended: (name: string) =>
    `${name} asked too much of the game, so it has been paused. What you gained from it is kept.`,
  resume: "Let it run again",
  resumeNamed: (name: string) => `Let ${name} run again`,

  saveGame: "Save game.json",
  forModders: "Making a mod? This file describes the game to your tools.",

  idle: "It does nothing here.",
  notLoaded: "Not loaded.",
  moreMistakes: (count: number) => `There are ${count} more.`,
  conflict: (other: string) => `It cannot be used with ${other}; turn one of them off.`,
  setConflict: (other: string, isWinner: boolean) =>
    `It changes the same thing as ${other}; where they differ, ${isWinner ? "this mod" : other} counts.`,
  needsAbsent: (other: string) => `It needs ${other}, which is not installed; install it.`,
  needsDisabled: (other: string) => `It needs ${other}, which is off; turn it on.`,
  needsSkipped: (other: string) => `It needs ${other}, which is not loaded; its row says why.`,
  needsVersion: (other: string, range: string, version: string | null) =>
    `It needs version ${range} of ${other}, but you have ${version ?? "one with no version"}; install one that fits.`,
  duplicate: (version: string | null) => `${version ? `Version ${version}` : "Another copy"} loads in its place.`,
  idOfGame: "The game has a part of its own by that name, which no mod can replace.",
  settingLeftOut: (title: string) => `Your value for “${title}” does not fit this version, so it is not used.`,

  willStop: (names: readonly string[]) => `${some(names)} will stop working.`,
  willGoBack: (name: string, from: string | null, to: string | null) =>
    `${name} will go back from ${from} to ${to ?? "one with no version"}.`,
  askGoOn: "Go ahead?",
  goOn: "Go ahead",
  cancel: "Cancel",

  installing: "Installing…",
  notInstalled: "Nothing was installed.",
  notChanged: "Nothing was changed.",
  installed: (names: readonly string[]) => `Installed ${some(names)}.`,
  reinstalled: (names: readonly string[]) => `Installed ${some(names)} again.`,
  updated: (changes: readonly string[]) => `Updated ${some(changes)}.`,
  toVersion: (name: string, version: string | null) => (version ? `${name} to ${version}` : name),
  wentBack: (name: string, version: string | null) => `${name} went back to ${version ?? "one with no version"}.`,
  removed: (names: readonly string[]) => `Removed ${some(names)}.`,
  keptNewer: (name: string) => `Kept ${name}, which is newer than the one that came with it.`,
  keptWorking: (name: string) => `The update cannot load, so you keep ${name}.`,
  areOff: (names: readonly string[]) =>
    `${some(names)} ${names.length > 1 ? "are off; turn them on to use them" : "is off; turn it on to use it"}.`,
  cannotLoad: (names: readonly string[]) => `${some(names)} cannot load. The list says why.`,
  areIdle: (names: readonly string[], reason: string) =>
    `${some(names)} ${names.length > 1 ? "do nothing here. The list says why." : `does nothing here. ${reason}`}`,
  stopped: (names: readonly string[]) => `${some(names)} stopped working.`,
  started: (names: readonly string[]) => `${some(names)} ${names.length > 1 ? "are" : "is"} now in play.`,

  reset: "Reset to defaults",
  addItem: "Add one",
  item: (position: number) => `Number ${position}`,
  color: (position: number) => `Colour ${position}`,
  /** `reason` is the rest of the library's sentence. */
  refused: (reason: string) => `That ${reason}`,
  stillIs: (value: string) => `It is still ${value}.`,
  empty: "This is empty; type a number, such as 2 or 0.5.",
  notNumber: (text: string) => `"${text}" is not a number; type a number, such as 2 or 0.5.`,
  unclearNumber: (text: string, whole: string, decimal: string) =>
    `"${text}" could mean two things; type ${whole} or ${decimal}.`,
  notJson: 'This cannot be read; write it as JSON, such as {"speed": 2}.',
  between: (least: number, most: number) => `${least} to ${most}`,
  atLeast: (limit: number) => `at least ${limit}`,
  above: (limit: number) => `above ${limit}`,
  atMost: (limit: number) => `at most ${limit}`,
};

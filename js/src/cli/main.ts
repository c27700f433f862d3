import { readFileSync } from "node:fs";
import { HitwireError } from "../index.js";
import { type Flags, type OptionName, parse, UsageError } from "./arguments.js";
import { check } from "./check.js";
import { HELP } from "./help.js";
import { init } from "./init.js";
import { pack } from "./pack.js";
import { index } from "./publish.js";
import { run } from "./run.js";
import { simulate } from "./simulate.js";
import { complain, EXIT, print, printLines, tolerateClosedPipes } from "./terminal.js";

type Name = Exclude<keyof typeof HELP, "hitwire">;

const COMMANDS: Record<Name, { options: OptionName[]; act(paths: string[], flags: Flags): Promise<number> }> = {
  init: { options: ["game"], act: init },
  check: { options: ["mods", "game", "stats"], act: check },
  pack: { options: ["out", "mods", "game", "stats"], act: pack },
  index: { options: ["out", "game", "stats"], act: index },
  run: { options: ["mods", "game", "seed", "verbose", "quiet", "json"], act: run },
  simulate: { options: ["runs", "sweep", "mods", "game", "seed", "threads", "json"], act: simulate },
};

function isName(word: string | undefined): word is Name {
  return word !== undefined && Object.hasOwn(COMMANDS, word);
}

async function dispatch([name, ...args]: (string | undefined)[]): Promise<number> {
  if (isName(name)) {
    const { paths, flags } = parse(args as string[], COMMANDS[name].options);
    if (!flags.help) return COMMANDS[name].act(paths, flags);
    printLines(HELP[name]);
  } else if (name === "--version") {
    print(JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version);
  } else if (name === "--help" || name === "-h" || name === "help") {
    printLines(HELP[isName(args[0]) ? args[0] : "hitwire"]);
  } else if (name === undefined) {
    for (const line of HELP.hitwire.split("\n")) complain(line);
    return EXIT.unusable;
  } else {
    throw new UsageError(`"${name}" is not a command; start with one of ${Object.keys(COMMANDS).join(", ")}.`);
  }
  return EXIT.fine;
}

export async function main(args: string[]): Promise<number> {
  tolerateClosedPipes();
  try {
    return await dispatch(args);
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof HitwireError)) throw error;
    complain(["red", "error: "], error.message);
    if (error instanceof UsageError) complain(`See "hitwire ${isName(args[0]) ? `${args[0]} ` : ""}--help".`);
    return EXIT.unusable;
  }
}

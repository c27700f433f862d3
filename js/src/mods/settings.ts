// Lays settings over a config that loads, and leaves out those that the core refuses.
import { isRecord } from "../encode.js";
import type { Finding } from "../error.js";
import type { Config, Verdict } from "../types.js";
import { brief } from "../values.js";
import { requireAccepted } from "./compile.js";
import { frozenCopy } from "./frozen.js";
import type { Game } from "./game.js";
import { mechanicOf } from "./layout.js";
import { warning } from "./problems.js";
import type { Problem, Settings } from "./types.js";

export interface Tuned {
  readonly config: Config;
  readonly verdict: Verdict;
  /** A problem for each setting that was left out. */
  readonly misfits: readonly Problem[];
}

interface Change {
  readonly id: string;
  readonly key: string;
  readonly value: unknown;
}

function withChanges({ config, verdict }: Omit<Tuned, "misfits">, changes: readonly Change[]): Config {
  const laid: Record<string, unknown> = { ...config };
  const params = new Map<string, unknown>(Object.entries(config.packParams ?? {}));
  for (const id of new Set(changes.map(({ id }) => id))) {
    const values = Object.fromEntries(changes.filter((one) => one.id === id).map(({ key, value }) => [key, value]));
    const mechanic = mechanicOf(id);
    if (mechanic) laid[mechanic] = { ...verdict.config?.[mechanic], ...values };
    else params.set(id, { ...(params.get(id) as object), ...values });
  }
  return params.size > 0 ? { ...laid, packParams: Object.fromEntries(params) as Config["packParams"] } : laid;
}

/** The changes that a finding is about: the one that it names, or else all those of its mod. */
function blamedBy(finding: Finding, changes: readonly Change[], packs: readonly string[]): Change[] {
  const { code, severity, pack, other, param, origin } = finding;
  if (code !== "setting" && severity !== "error") return [];
  const id = code === "setting" && other !== undefined ? other : pack === null ? `:${origin.file}` : packs[pack];
  const ofMod = changes.filter((change) => change.id === id);
  const named = ofMod.filter(({ key }) => key === (param ?? origin.key.split(/[.[]/)[0]));
  return named.length > 0 ? named : ofMod;
}

/** `packs` are the ids of the config's packs, in order, and `loaded` the ids that can have settings. */
export function applySettings(
  game: Game,
  start: Omit<Tuned, "misfits">,
  settings: Readonly<Record<string, Settings>>,
  packs: readonly string[],
  loaded: ReadonlySet<string>,
): Tuned {
  const misfits: Problem[] = [];
  const changes: Change[] = [];
  for (const [id, values] of Object.entries(settings)) {
    const all = `The settings of "${id}"`;
    if (!isRecord(values))
      misfits.push(warning("setting", `${all} are ${brief(values)}, but must be an object.`, { mod: id }));
    else if (loaded.has(id))
      changes.push(...Object.entries(frozenCopy(values)).map(([key, value]) => ({ id, key, value })));
    else if (Object.keys(values).length > 0)
      misfits.push(warning("settings_unused", `${all} are not used, as that mod is not loaded.`, { mod: id }));
  }
  const refused = new Map<Change, string>();
  let { config, verdict } = start;
  // What is left once some are refused is checked again, as the values that those hid are then in force.
  for (let left = changes; left.length > 0; left = changes.filter((change) => !refused.has(change))) {
    const laid = withChanges(start, left);
    const answer = game.world.check(laid, game.resolved.packs.length);
    for (const finding of answer.problems.filter(({ code }) => code !== "missing_pack")) {
      const blamed = blamedBy(finding, left, packs);
      const isNamed = blamed.length === 1 && finding.pack === null;
      for (const change of blamed)
        refused.set(change, isNamed ? finding.origin.reason : `is refused: ${finding.message}`);
    }
    if (left.some((change) => refused.has(change))) continue;
    requireAccepted(answer);
    [config, verdict] = [laid, answer];
    break;
  }
  for (const change of changes.filter((change) => refused.has(change))) {
    const { id, key, value } = change;
    const message = `The setting ${key} of "${id}" ${refused.get(change)}`;
    misfits.push(warning("setting", message, { mod: id, param: key, value }));
  }
  return { config, verdict, misfits };
}

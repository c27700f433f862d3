// What may differ from a game that was played under the first rules version, as it was wrong there.
import assert from "node:assert/strict";

/** Fuel is counted in other units, and a snapshot now says which pack gave an effect. */
function withoutAccounts(reply) {
  const { checksum, ...snapshot } = JSON.parse(JSON.parse(reply).result);
  delete snapshot.world.fuel;
  for (const { effects } of snapshot.entities) for (const instance of effects?.instances ?? []) delete instance.payer;
  return JSON.stringify({ ok: true, result: JSON.stringify(snapshot) });
}

function withoutRepeatedProblems(reply) {
  if (!reply.includes('"packProblem"')) return reply;
  const parsed = JSON.parse(reply);
  const output = parsed.result?.result ?? parsed.result;
  const seen = new Set();
  const isFirst = ({ timeMs, effect, path }) => seen.size < seen.add(`${timeMs} ${effect} ${path}`).size;
  if (output?.events) output.events = output.events.filter((event) => event.type !== "packProblem" || isFirst(event));
  return JSON.stringify(parsed);
}

function withoutIdleWarnings(reply) {
  return JSON.stringify({
    ok: true,
    result: JSON.parse(reply).result.filter((text) => !/which never fires/.test(text)),
  });
}

/**
 * Follows one replay. `compared` gives the two texts that must be equal, or none once a pack has run out of fuel
 * in the recorded game: it now stops at another point, so the worlds differ until `resume` is called.
 */
export function firstRulesExcuses() {
  const configHashes = new Map();
  let hasRunDry = false;
  return {
    resume() {
      hasRunDry = false;
    },
    compared({ op }, actual, recorded) {
      hasRunDry ||= /"type":"packProblem"[^}]*fuel/.test(recorded);
      if (hasRunDry) return [];
      if (op === "snapshot") return [actual, recorded].map(withoutAccounts);
      if (op === "warnings") return [withoutIdleWarnings(actual), recorded];
      if (op !== "configHash") return [actual, withoutRepeatedProblems(recorded)];
      // It covers the rules version, but must still tell the same configs apart.
      if (!configHashes.has(recorded)) {
        assert.ok(actual !== recorded && ![...configHashes.values()].includes(actual), `${actual} is not new`);
        configHashes.set(recorded, actual);
      }
      return [actual, configHashes.get(recorded)];
    },
  };
}

export const NO_EXCUSES = { resume() {}, compared: (_, actual, recorded) => [actual, recorded] };

// Generated expressions go through the real wasm, and JavaScript itself says what they should give.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";

const LARGEST = 1e15;
const PROBLEM = "packProblem";
const NAMES = { p: { a: 2.5, b: -3 }, v: { a: 0.1, b: 7 }, data: { a: -0.5, b: 1e9 }, stacks: 1, time: 1.5 };
const LEAVES = "0 1 2 3 10 0.1 .5 2.5 1e3 1e-7 1e200 p.a p.b v.a v.b data.a data.b stacks time".split(" ");
const { min, max, floor, ceil, round, abs, sqrt } = Math;
const FUNCTIONS = { min, max, floor, ceil, round, abs, sqrt, clamp: (x, low, high) => min(max(x, low), high) };
const LEVELS = [["?"], ["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];
const TIGHTEST = LEVELS.length;

/** Each node has `text`, with as few brackets as JavaScript needs, and `checked`, which tests every step. */
function generator(seed) {
  let state = seed;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const oneOf = (list) => list[below(list.length)];
  const within = (node, level) => (node.level < level ? `(${node.text})` : node.text);
  const leaf = (text) => ({ text, checked: text, level: TIGHTEST });
  const binary = (operators, operand, depth) => {
    const [operator, left, right] = [oneOf(operators), operand(depth - 1), operand(depth - 1)];
    const level = LEVELS.findIndex((peers) => peers.includes(operator));
    const text = `${within(left, level)} ${operator} ${within(right, level + 1)}`;
    return { text, checked: `step(${left.checked} ${operator} ${right.checked})`, level };
  };
  const unary = (operator, operand) => ({
    text: `${operator} ${within(operand, TIGHTEST)}`,
    checked: `(${operator} ${operand.checked})`,
    level: TIGHTEST,
  });
  const choice = (branch, depth) => {
    const [condition, yes, no] = [boolean(depth - 1), branch(depth - 1), branch(depth - 1)];
    const text = `${within(condition, 1)} ? ${yes.text} : ${no.text}`;
    return { text, checked: `(${condition.checked} ? ${yes.checked} : ${no.checked})`, level: 0 };
  };
  const call = (depth) => {
    const name = oneOf(Object.keys(FUNCTIONS));
    const length = { clamp: 3, min: 2 + below(2), max: 2 + below(2) }[name] ?? 1;
    const parts = Array.from({ length }, () => number(depth - 1));
    const write = (key) => `${name}(${parts.map((part) => part[key]).join(", ")})`;
    return { text: write("text"), checked: `step(${write("checked")})`, level: TIGHTEST };
  };
  function number(depth) {
    const kind = depth <= 0 ? 0 : below(9);
    if (kind === 0) return leaf(oneOf(LEAVES));
    if (kind === 1) return unary("-", number(depth - 1));
    if (kind === 2) return choice(number, depth);
    return kind < 5 ? call(depth) : binary(["+", "-", "*", "/", "%"], number, depth);
  }
  function boolean(depth) {
    const kind = depth <= 0 ? 0 : below(9);
    if (kind === 0) return leaf(oneOf(["true", "false"]));
    if (kind === 1) return unary("!", boolean(depth - 1));
    if (kind === 2) return choice(boolean, depth);
    if (kind < 6) return binary(["&&", "||", "==", "!="], boolean, depth);
    return binary(["<", "<=", ">", ">=", "==", "!="], number, depth);
  }
  return { number, boolean };
}

function inJavaScript({ text, checked = text }) {
  let staysFinite = true;
  const step = (value) => {
    staysFinite &&= Number.isFinite(Number(value));
    return value;
  };
  const scope = { ...NAMES, ...FUNCTIONS, step };
  const run = (source) => new Function(...Object.keys(scope), `return ${source}`)(...Object.values(scope));
  run(checked);
  // Adding 0 turns -0 into 0, as JSON does.
  return staysFinite ? FUNCTIONS.clamp(Number(run(text)), -LARGEST, LARGEST) + 0 : PROBLEM;
}

const asNumber = (text) => ({ on: "signal", do: [{ event: "result", data: { value: text } }] });
/** It reads the time, as a condition that is a constant would be refused. */
const asCondition = (text) => ({
  on: "signal",
  if: `time > 0 ? (${text}) : false`,
  do: asNumber(1).do,
  else: asNumber(0).do,
});

function inHitwire(rules) {
  const effects = { e: { attach: true, vars: NAMES.v, rules } };
  const world = createWorldSync({ seed: 1, packs: [{ format: 2, id: "t", params: NAMES.p, effects }] });
  world.spawn({ id: 1, maxHealth: 1 });
  world.tick(NAMES.time * 1000);
  const { events } = world.signal({ type: "custom", name: "go", data: NAMES.data });
  world.dispose();
  return events.map((event) => (event.type === "packEvent" ? event.data.value + 0 : event.type));
}

function assertAgree(nodes, asRule) {
  const expected = nodes.map(inJavaScript);
  const actual = inHitwire(nodes.map((node) => asRule(node.text)));
  const labelled = (values) => values.map((value, index) => [nodes[index].text, value]);
  assert.deepEqual(labelled(actual), labelled(expected));
  return expected;
}

for (const [type, asRule, outcomes] of [
  ["number", asNumber, [0, LARGEST, -LARGEST, PROBLEM]],
  ["boolean", asCondition, [0, 1, PROBLEM]],
]) {
  test(`a generated ${type} expression gives JavaScript's result, or a problem if a step is not finite`, () => {
    const generate = generator(2024)[type];
    const seen = new Set();
    for (let batch = 0; batch < 30; batch++) {
      const nodes = Array.from({ length: 64 }, () => generate(1 + (batch % 5)));
      for (const result of assertAgree(nodes, asRule)) seen.add(result);
    }
    for (const outcome of outcomes) assert.ok(seen.has(outcome), `no expression gave ${outcome}`);
  });
}

test("round and % are JavaScript's at their edges", () => {
  const rounded = ["2.5", "-2.5", "-0.5", "0.49999999999", "-0.50000000001"].map((x) => `round(${x})`);
  const texts = [...rounded, "-7 % 3", "7 % -3", "5.5 % 2", "1e200 % 7", "0.3 % 0.1"];
  const nodes = texts.map((text) => ({ text }));
  assertAgree(nodes, asNumber);
});

test("round takes what rounding left just under a half for that half", () => {
  assert.deepEqual(inHitwire(["round(0.49999999999999994)", "round(-0.5000000000000001)"].map(asNumber)), [1, 0]);
});

test("only the final value saturates, and a step that is not reached is no problem", () => {
  const texts = ["1e200 / 1e199", "1e200", "min(1 / 0, 5)", "true ? 1 : 1 / 0", "false && 1 / 0 > 0 ? 1 : 2"];
  assert.deepEqual(inHitwire(texts.map(asNumber)), [1e200 / 1e199, LARGEST, PROBLEM, 1, 2]);
});

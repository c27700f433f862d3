import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { simulate } from "hitwire/harness";

const cli = fileURLToPath(new URL("../../dist/esm/cli.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "hitwire-cli-"));
const plain = { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined };
const boss = { op: "spawn", id: "boss", role: "enemy", maxHealth: 100 };
const hit = (amount) => ({ op: "damage", target: "boss", amount });
after(() => rmSync(cwd, { recursive: true }));

function hitwire(line, env = {}) {
  return spawnSync(process.execPath, [cli, ...line.split(" ")], { cwd, encoding: "utf8", env: { ...plain, ...env } });
}

function save(name, contents) {
  const isRaw = typeof contents === "string" || Buffer.isBuffer(contents);
  writeFileSync(join(cwd, name), isRaw ? contents : JSON.stringify(contents));
}

test("a new user can init, edit, check and run, and init never overwrites", () => {
  const cfg = "mods/Digivolution/digivolution.cfg";
  assert.equal(hitwire("init").status, 0);
  save(cfg, "[General]\nchancePercent = 900\n");
  const broken = hitwire("check mods");
  assert.equal(broken.status, 1);
  assert.match(broken.stdout, /digivolution\.cfg:2:\d+: error: .*900.*\nChecked 5 files: 1 error/);

  const edits = { [cfg]: "[General]\nchancePercent = 100\n" };
  const pack = "mods/sample/pack.json";
  edits[pack] = `// mine\n${readFileSync(join(cwd, pack), "utf8")}`;
  for (const [file, text] of Object.entries(edits)) save(file, text);
  assert.equal(hitwire("init").stdout.match(/^kept /gm).length, 7);
  for (const [file, text] of Object.entries(edits)) assert.equal(readFileSync(join(cwd, file), "utf8"), text);
  assert.equal(hitwire("check mods").status, 0);
  assert.match(hitwire("run mods/scenarios/boss-fight.json").stdout, /boss starts to evolve[\s\S]*PASS/);
});

test("a failed expectation shows the step and a diff, and exits with 1", () => {
  save(
    "wrong.json",
    `{"steps": [${JSON.stringify(boss)},\n${JSON.stringify({ ...hit(30), expect: { health: 60 } })}]}`,
  );
  const { status, stdout } = hitwire("run wrong.json");
  assert.equal(status, 1);
  assert.match(stdout, /FAIL wrong\.json:2:1: steps\[1\].*\n.*"damage".*\n +health\n +- expected 60\n +\+ actual +70/);
  assert.equal(JSON.parse(hitwire("run wrong.json --json").stdout).scenarios[0].failure.mismatches[0].actual, 70);
});

test("check reports each refused step of a scenario at its line", () => {
  save("slips.json", '{"steps": [\n{"op": "tik"},\n{"op": "tick", "dtMs": "1"}]}');
  const { status, stdout } = hitwire("check slips.json");
  assert.equal(status, 1);
  assert.match(stdout, /slips\.json:2:\d+: error: .*tik.*\nslips\.json:3:24: error: /);
});

test("wrong usage and unreadable files exit with 2", () => {
  save("cut.json", '{"steps": [');
  save("settings.cfg", "ChancePercent = 1");
  for (const [line, message] of [
    ["fly", /not a command/],
    ["run x --runs 5", /no option --runs/],
    ["check absent.json", /absent\.json/],
    ["run cut.json", /cut\.json:1:12/],
    ["run x --seed -q", /--seed needs a value/],
    ["run x -q -v", /--verbose does not go with --quiet/],
    ["run settings.cfg", /settings\.cfg is not a scenario/],
    ["init cut.json", /a file is where a folder should be/],
    ["simulate x --runs 1,000", /"1,000"/],
    ["simulate x --sweep a", /write it like/],
  ]) {
    const { status, stderr } = hitwire(line);
    assert.equal(status, 2, line);
    assert.match(stderr, message);
  }
});

test("the scenario that --help shows passes", () => {
  const [scenario] = /^ {2}\{$[\s\S]*^ {2}\}$/m.exec(hitwire("run --help").stdout);
  save("help.json", scenario.replace('".."', '"."'));
  assert.match(hitwire("run help.json -q").stdout, /PASS.* 3 expectations met/);
});

test("a UTF-16 file is read, its control codes are escaped, and NO_COLOR wins", () => {
  const text = `\uFEFF// note\r\n${JSON.stringify({ steps: [{ ...boss, id: "é\x1b[2J\n" }] })}`;
  save("wide.json", Buffer.from(text, "utf16le"));
  const { stdout } = hitwire("run wide.json");
  assert.ok(stdout.includes("é\\u001b[2J\\u000a spawns") && !stdout.includes("\x1b"));
  assert.ok(hitwire("run wide.json", { FORCE_COLOR: "1" }).stdout.includes("\x1b[32m"));
  assert.equal(hitwire("run wide.json", { FORCE_COLOR: "1", NO_COLOR: "1" }).stdout, stdout);
});

test("a reader that leaves early causes no error", async () => {
  save("long.json", { steps: [boss, { repeat: 5000, steps: [hit(0.01)] }] });
  const child = spawn(process.execPath, [cli, "run", "long.json"], { cwd, env: plain });
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  assert.deepEqual([errors.join(""), status], ["", 0]);
});

test("any number of threads gives the library's own figures, however many times of death there are", async () => {
  const fuse = { seconds: 1, rules: [{ on: "expire", do: [{ damage: 100 }] }] };
  const lit = { attach: true, rules: [{ on: "start", do: [{ apply: "fuse", seconds: "random(1, 9)" }] }] };
  const packs = [{ format: 2, id: "bomb", effects: { fuse, lit } }];
  const scenario = { config: { packs }, steps: [boss, { op: "tick", dtMs: 10000 }] };
  save("fuse.json", scenario);
  const figures = await simulate(scenario, { runs: 1250 });
  assert.ok(Math.abs(figures.outcomes[0].deaths[0].medianMs - 5000) < 500);
  assert.deepEqual(JSON.parse(hitwire("simulate fuse.json --runs 1250 --threads 3 --json").stdout), figures);
});

test("a sweep's values are shown side by side", () => {
  save("sweep.json", { config: { digivolution: {} }, steps: [boss, hit(90)] });
  const { stdout, stderr } = hitwire("simulate sweep.json --runs 20 --sweep digivolution.chancePercent=0,100%");
  assert.match(stdout, /boss digivolutionStarted +0% \(0 to 16\.1\) +100% \(83\.9 to 100\)/);
  assert.equal(stderr, "");
});

test("a refused step stops a simulation at its earliest run, on any number of threads", () => {
  save("refused.json", { config: { digivolution: {} }, steps: [boss, hit("x")] });
  const { status, stderr } = hitwire("simulate refused.json --threads 6 --sweep chancePercent=1,2");
  assert.equal(status, 2);
  assert.match(stderr, /steps\[1\] was refused with the seed "0:0" and chancePercent = 1: amount/);
});

test("the commands that init suggests name its folder when pasted", { skip: process.platform === "win32" }, () => {
  for (const [dir, word] of [
    ["it's$HOME`id`", "it's$HOME`id`"],
    ["-x", "./-x"],
  ]) {
    const [, pasted] = /npx hitwire check (.*)/.exec(hitwire(`init -- ${dir}`).stdout);
    assert.equal(spawnSync("sh", ["-c", `printf %s ${pasted}`], { encoding: "utf8" }).stdout, word);
  }
});

test("run --json gives a file's error as a refusal, and a timeline unless it is quiet or too long", () => {
  save("short.json", { steps: [boss] });
  save("endless.json", { steps: [{ repeat: 100_001, steps: [{ op: "tick", dtMs: 1 }] }] });
  const { status, stdout } = hitwire("run short.json absent.json endless.json --json");
  const [short, absent, endless] = JSON.parse(stdout).scenarios;
  assert.equal(status, 2);
  assert.deepEqual(short.timeline[0].command, boss);
  assert.deepEqual(absent, {
    file: "absent.json",
    passed: false,
    error: { code: "invalid_config", path: null, message: "Cannot read absent.json: it does not exist." },
  });
  assert.match(endless.error.message, /add --quiet/);
  const [quiet] = JSON.parse(hitwire("run endless.json --json -q").stdout).scenarios;
  assert.deepEqual([quiet.steps, "timeline" in quiet], [100_001, false]);
});

test("run tells of a mods folder with no mod, and of a tick that stops early", () => {
  mkdirSync(join(cwd, "bare"));
  save("days.json", { steps: [{ op: "tick", dtMs: 86_401_000 }] });
  const { stdout, stderr } = hitwire("run days.json --mods bare");
  assert.match(stderr, /^warning: bare: The folder holds no mod/);
  assert.match(stdout, /a tick stops early, with 1 s not played/);
});

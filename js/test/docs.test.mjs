// Holds README.md and docs/*.md to the product: examples run, JSON parses, packs load, links resolve.
// The `ts` examples need a game round them, so js/packaging runs those.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createWorldSync } from "hitwire";
import { blocksOf, FENCED } from "./support/markdown.mjs";

const ROOT = new URL("../../", import.meta.url);
/** Only so that an example that never finishes fails, rather than hangs the run. */
const PATIENCE_MS = 60_000;

const read = (url) => readFileSync(url, "utf8").replaceAll("\r\n", "\n");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** Runs an example. Each `// prints TEXT` must be a whole line of its output, in the same order. */
async function checkExample(code) {
  const running = promisify(execFile)(process.execPath, ["--input-type=module"], {
    cwd: fileURLToPath(ROOT),
    env: { ...process.env, FORCE_COLOR: "0" },
    timeout: PATIENCE_MS,
  });
  running.child.stdin.end(code);
  const { stdout } = await running;
  const lines = stdout.split("\n").map((line) => line.trimEnd());
  let next = 0;
  for (const promised of captures(code, /\/\/ prints (.*\S)/g)) {
    next = lines.indexOf(promised, next) + 1;
    assert.ok(next > 0, `it should print\n${promised}\nbut its output is\n${stdout}`);
  }
}

/** Follows the tutorial: its pack goes in a mods folder, which its program loads. */
async function checkTutorial(t, blocks) {
  const block = (wanted) => blocks.find(({ language }) => language === wanted).code;
  const mods = mkdtempSync(join(tmpdir(), "hitwire-tutorial-"));
  t.after(() => rmSync(mods, { recursive: true }));
  mkdirSync(join(mods, "wand"));
  writeFileSync(join(mods, "wand/pack.json"), block("json"));
  await checkExample(block("js").replace('"mods"', JSON.stringify(mods)));
}

function checkJson(code) {
  const value = JSON.parse(code);
  if (value?.format !== undefined && value.effects !== undefined) createWorldSync({ packs: [value] }).dispose();
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(markdown) {
  const seen = new Map();
  return captures(markdown.replace(FENCED, ""), /^#+ +(.*\S)/gm).map((heading) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    return repeats === 0 ? slug : `${slug}-${repeats}`;
  });
}

function brokenLinks(markdown, page) {
  const prose = markdown.replace(FENCED, "").replace(/`[^`\n]*`/g, "");
  const patterns = [/\]\(([^)\s]+)[^)]*\)/g, /^\[[^\]^]+\]: +(\S+)/gm, /\b(?:src|href)="([^"]+)"/g];
  return patterns
    .flatMap((pattern) => captures(prose, pattern))
    .filter((link) => {
      const target = new URL(link, page);
      if (target.protocol !== "file:") return false;
      if (!target.href.startsWith(ROOT.href) || !existsSync(target)) return true;
      const anchor = decodeURIComponent(target.hash.slice(1));
      return anchor !== "" && target.pathname.endsWith(".md") && !anchorsOf(read(target)).includes(anchor);
    });
}

// One flat suite, so that the examples of all pages share the cores.
describe("the manual", { concurrency: availableParallelism() }, () => {
  const docs = readdirSync(new URL("docs/", ROOT)).filter((name) => name.endsWith(".md"));
  for (const path of ["README.md", ...docs.map((name) => `docs/${name}`)]) {
    const page = new URL(path, ROOT);
    it(`${path} links only to files and headings that exist`, () => {
      assert.deepEqual(brokenLinks(read(page), page), []);
    });
    const blocks = blocksOf(read(page));
    if (path === "docs/modding.md") {
      it(`${path} makes a weapon that fights as it says`, (t) => checkTutorial(t, blocks));
      continue;
    }
    for (const { language, code, line } of blocks) {
      if (language === "js") it(`${path}:${line} runs, and prints what it says`, () => checkExample(code));
      if (language === "json") it(`${path}:${line} is JSON, and loads if it is a pack`, () => checkJson(code));
    }
  }
});

describe("the manual's checks", () => {
  it("find fenced blocks, indented ones too", () => {
    assert.deepEqual(blocksOf("a\n```js\nb\n```\n- c\n  ```json\n  1\n  ```\n"), [
      { language: "js", code: "b\n", line: 2 },
      { language: "json", code: "  1\n", line: 6 },
    ]);
  });

  it("fail an example that throws, or prints something else", async () => {
    await assert.rejects(checkExample("throw new Error('broken');"), /broken/);
    await assert.rejects(checkExample("console.log(12); // prints 1"), /should print/);
  });

  it("fail a pack that does not load", () => {
    assert.throws(() => checkJson('{"format": 2, "id": "a", "effects": {"b": 1}}'), { code: "invalid_config" });
  });

  it("fail a link to a missing file or heading", () => {
    const markdown = "[a](api.md#hits) [b](api.md#absent) [c](absent.md) [d](https://example.com) `[e](f)`";
    assert.deepEqual(brokenLinks(markdown, new URL("docs/view.md", ROOT)), ["api.md#absent", "absent.md"]);
  });
});

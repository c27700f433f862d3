import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { connect, launchServer, pass, path, transformSlime, until, urlsOf } from "./support.mjs";

let server;
let url;
before(async () => {
  server = launchServer();
  [url] = await urlsOf(server);
});
after(() => server.stop());

async function pair(t) {
  const red = await connect(t, url, "create", "arena", { name: "Red" });
  return [red, await connect(t, url, "joinById", red.room.roomId, { name: "Blue" })];
}

test("an addressed directive reaches only its player, and the rest reach everyone in that room alone", async (t) => {
  const [red, blue] = await pair(t);
  const elsewhere = await connect(t, url, "create", "arena");
  await transformSlime(red);
  await until(blue.music);
  await pass(elsewhere, 100);

  const banners = (player) => player.directives("hud").map(({ to }) => to);
  assert.deepEqual([banners(red), banners(blue)], [[red.id], []]);
  assert.equal(blue.directives("sound").length, 1);
  assert.equal(blue.view.entities.get("e0").health, 10);
  assert.deepEqual(blue.view.entities.get("e0"), red.view.entities.get("e0"));
  assert.equal(elsewhere.view.entities.get("e0").health, 100);
  assert.equal(elsewhere.view.entities.has(red.id), false);
});

test("a late joiner starts a transformation at its present point, with no old one-shots", async (t) => {
  const red = await connect(t, url, "create", "arena");
  const music = await transformSlime(red);
  // The slime holds and nobody swings, so only empty ticks move this clock.
  await pass(red, 500);
  const earliest = red.view.timeMs;
  const late = await connect(t, url, "joinById", red.room.roomId);
  const arrival = await until(() => red.outputs.find(({ events }) => events.some((e) => e.entity === late.id)));

  assert.ok(arrival.timeMs >= earliest);
  assert.deepEqual(late.musicStarts, [arrival.timeMs - music.startedMs]);
  assert.deepEqual(late.view.playing, red.view.playing);
  assert.deepEqual(late.directives("sound"), []);
  await pass(late, 100);
  const spawns = late.outputs.flatMap(({ events }) => events).filter(({ type }) => type === "spawned");
  assert.equal(spawns.length, 3);
});

test("a reconnecting player catches up with what began while it was away, and restarts nothing", async (t) => {
  const [red, blue] = await pair(t);
  async function whileAway(work) {
    await blue.room.leave(false);
    await work();
    await pass(red, 500);
    const earliest = red.view.timeMs;
    const sync = await blue.enter("reconnect", blue.room.reconnectionToken);
    assert.equal(sync.full, true);
    assert.ok(sync.timeMs >= earliest);
    return sync;
  }

  const { id } = blue;
  const sync = await whileAway(() => transformSlime(red));
  assert.equal(blue.id, id);
  assert.deepEqual(blue.musicStarts, [sync.timeMs - red.music().startedMs]);
  await whileAway(() => {});
  assert.equal(blue.musicStarts.length, 1);
  assert.deepEqual(blue.view.playing, red.view.playing);
});

test("a player who leaves is despawned", async (t) => {
  const [red, blue] = await pair(t);
  await until(() => red.view.entities.has(blue.id));
  await blue.room.leave();
  await until(() => !red.view.entities.has(blue.id) && !red.places.has(blue.id));
  assert.deepEqual([...red.view.entities.keys()], ["e0", red.id]);
});

test("an intent moves its player, and a bad one is refused with its field and changes nothing", async (t) => {
  const [red, blue] = await pair(t);
  const x = () => red.places.get(blue.id)?.x;
  const start = await until(x);
  const bad = [
    ["intent", { x: 50, y: 0, attack: true }, /at x/],
    ["intent", { x: 1, y: Number.NaN, attack: true }, /at y/],
    ["intent", { x: 1, y: 0, attack: "yes" }, /at attack/],
    ["intent", { x: 1, y: 0, attack: true, amount: 999 }, /"amount"/],
    ["intent", null, /expected object/],
    ["command", { op: "kill", id: red.id }, /at op/],
    ["command", { op: "use", effect: "no:such" }, /no:such/],
    ["kill", { id: red.id }, /send "intent"/],
  ];
  for (const [type, message] of bad) blue.room.send(type, message);
  await until(() => blue.refusals.length === bad.length);
  for (const [n, [, , reason]] of bad.entries()) assert.match(blue.refusals[n], reason);
  await pass(red, 200);
  assert.equal(x(), start);
  assert.deepEqual(red.refusals, []);

  blue.room.send("intent", { x: 1, y: 0, attack: false });
  await until(() => x() > start);
});

test("a malformed frame harms nobody else", async (t) => {
  const DATA = 13;
  const typed = (type, ...rest) => [DATA, 0xa0 + type.length, ...Buffer.from(type), ...rest];
  const frames = [
    [],
    [DATA],
    [DATA, 0xdb, 0xff, 0xff, 0xff, 0x7f], // a type that claims to be 2 GB long
    typed("intent", 0x83, 0xa1), // a map that is cut short
    typed("__proto__"),
    typed("constructor", 1),
    Array(10_000).fill(DATA),
  ];
  const red = await connect(t, url, "create", "arena");
  for (const frame of frames) {
    const sender = await connect(t, url, "joinById", red.room.roomId, { name: { not: "text" } });
    assert.equal(sender.view.entities.get(sender.id).name, "Guest");
    sender.room.connection.send(Uint8Array.from(frame));
    await sender.room.leave();
    await pass(red, 100);
  }
  await transformSlime(red);
  assert.equal(red.view.entities.get("e0").health, 10);
});

test("the example's own mods load, and its pack reaches players", async (t) => {
  const own = launchServer({ MODS: path("../mods") });
  t.after(own.stop);
  const player = await connect(t, (await urlsOf(own))[0], "create", "arena");
  assert.deepEqual(Object.keys(player.view.entities.get(player.id).effects), ["spoils:victor"]);
  // With no warning before it.
  assert.match(own.log, /^Mods: :blackFlash, :digivolution, spoils\n/);
  await player.room.leave();
});

test("a bad setting stops the server, and is named", async () => {
  for (const [name, value] of Object.entries({ ENEMIES: "many", PROCESSES: "2" })) {
    const refused = launchServer({ [name]: value });
    assert.equal((await refused.closed)[0], 1);
    assert.match(refused.log, new RegExp(name));
  }
});

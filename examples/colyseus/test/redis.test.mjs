import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { which } from "../../../js/scripts/shell.mjs";
import { freePort } from "../dist/server/serve.js";
import { connect, launch, launchServer, pass, transformSlime, until, urlsOf } from "./support.mjs";

const program = which("redis-server");
const skip = !program && !process.env.CI && "redis-server is not installed";

let redis;
let servers;
after(async () => {
  await servers?.stop();
  await redis?.stop();
});

test("two processes on Redis share their rooms, whichever one a client asks", { skip }, async (t) => {
  assert.ok(program, "CI must have redis-server on PATH.");
  const port = await freePort("127.0.0.1");
  redis = launch(program, ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", tmpdir()]);
  await until(() => redis.log.includes("Ready to accept connections"));
  servers = launchServer({ REDIS_URL: `redis://127.0.0.1:${port}` });
  const urls = await urlsOf(servers, 2);
  const hostOf = (player) => `http://${new URL(player.room.connection.url).host}`;

  // Colyseus puts a room on the process with the fewest, by counts that it shares about once a second.
  const owners = new Map();
  await until(async () => {
    const player = await connect(t, urls[0], "create", "arena");
    owners.set(hostOf(player), player);
    await pass(player, 300);
    return owners.size === 2;
  });
  assert.deepEqual([...owners.keys()].sort(), urls.toSorted());

  for (const [host, red] of owners) {
    const other = urls.find((url) => url !== host);
    const blue = await connect(t, other, "joinById", red.room.roomId);
    assert.equal(hostOf(blue), host);
    assert.equal(blue.view.entities.get("e0").health, 100);

    const music = await transformSlime(red);
    await until(blue.music);
    assert.deepEqual([red.directives("hud").length, blue.directives("hud").length], [1, 0]);

    await blue.room.leave(false);
    await pass(red, 300);
    assert.equal((await blue.enter("reconnect", blue.room.reconnectionToken)).full, true);
    assert.deepEqual(blue.view.playing, red.view.playing);

    const late = await connect(t, other, "joinById", red.room.roomId);
    assert.deepEqual(late.musicStarts, [late.outputs[0].timeMs - music.startedMs]);
    assert.ok(late.musicStarts[0] >= 300);
  }
});

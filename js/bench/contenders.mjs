// Loads a workload together with what it runs on. It uses nothing of Node, so it runs in a browser too.

/**
 * @typedef {Pick<typeof import("hitwire"), "createWorldSync"> & Pick<typeof import("hitwire/view"), "createView">} Library
 * @typedef {(turn: number) => any} Step Does one piece of work, and returns its result. Turns count up from 0.
 * @typedef {(library: Library, chance?: number) => Step | Promise<Step>} Workload A `chance` of 0 or 1 forces its rolls.
 * @typedef {{ours: string, other?: string}} Builds The URL of each one's folder of ES modules.
 * @typedef {keyof typeof WORKLOADS} Name
 */

/** Each one's module and export, then the peer that stands in for hitwire's worlds, if any. */
export const WORKLOADS = {
  horde: ["workloads/horde", "horde"],
  "horde-stats": ["workloads/horde", "hordeWithStats"],
  "horde-lean": ["peers/horde-lean", "leanHorde"],
  "horde-outputs": ["workloads/horde", "horde", "peers/horde-outputs"],
  hit: ["workloads/hits", "plainHit"],
  "hit-js": ["workloads/hits", "plainHit", "peers/hand-written"],
  tagged: ["workloads/hits", "taggedHit"],
  status: ["workloads/hits", "statusHit"],
  json: ["workloads/hits", "jsonHit"],
  heal: ["workloads/calls", "heal"],
  update: ["workloads/calls", "update"],
  signal: ["workloads/calls", "signal"],
  get: ["workloads/calls", "get"],
  spawn: ["workloads/calls", "spawnAndDespawn"],
  pack: ["workloads/pack-hit", "packHit"],
  "pack-lua": ["peers/scripting", "luaHit"],
  "pack-quickjs": ["peers/scripting", "quickJsHit"],
  checkpoint: ["workloads/saving", "rollBackByCheckpoint"],
  "checkpoint-text": ["workloads/saving", "rollBackBySnapshot"],
  snapshot: ["workloads/saving", "snapshotAndRestore"],
  "snapshot-json": ["workloads/saving", "statesThroughJson"],
  frame: ["workloads/frame", "crowdFrame"],
  "frame-js": ["workloads/frame", "crowdFrame", "peers/hand-written"],
  shots: ["workloads/barrage", "barrage"],
  "shots-js": ["workloads/barrage", "barrage", "peers/barrage-outputs"],
  "shots-tenfold": ["workloads/barrage", "tenfoldBarrage"],
  mimics: ["workloads/mimics", "manyMimics"],
  "mimics-few": ["workloads/mimics", "fewMimics"],
};

let copies = 0;

/**
 * A new copy of a module. The engine optimises each call site for what it has seen, and in a game none
 * would see two libraries.
 * @type {(url: string) => Promise<any>}
 */
const importCopy = (url) => import(`${url}?copy=${copies++}`);

/**
 * @param {string} build
 * @param {string} [peer]
 * @returns {Promise<Library>}
 */
export async function loadLibrary(build, peer) {
  const { createWorldSync } = await importCopy(peer ? `./${peer}.mjs` : `${build}index.js`);
  const { createView } = await importCopy(`${build}view.js`);
  return { createWorldSync, createView };
}

/**
 * Sets a workload up, on copies of its code and its library that nothing else uses.
 * @param {Name} name
 * @param {string} build
 * @param {{chance?: number, wrap?: (library: Library) => Library}} [options]
 * @returns {Promise<Step>}
 */
export async function loadStep(name, build, { chance, wrap = (library) => library } = {}) {
  const [module, workload, peer] = WORKLOADS[name];
  return (await importCopy(`./${module}.mjs`))[workload](wrap(await loadLibrary(build, peer)), chance);
}

/**
 * @param {Name} name
 * @param {string} build
 * @returns {Promise<(count: number) => void>}
 */
export async function loadLoop(name, build) {
  return (await importCopy("./loop.mjs")).loop(await loadStep(name, build));
}

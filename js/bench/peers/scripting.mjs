// Lifesteal, a shield, thorns and a pity crit, as a modder would write them for an embedded VM. The
// state stays inside the VM, ids are numbers, and the events come out in the cheapest way found.
import { getQuickJS } from "quickjs-emscripten";
import { LuaFactory } from "wasmoon";
import { ENTITIES, HEALTH, hitOf, PITY } from "../workloads/pack-hit.mjs";

/**
 * Each step deals a hit. Each event is three numbers: who, the change in health, and the health left.
 * @typedef {import("../contenders.mjs").Workload} Workload
 */

/** @type {Workload} */
export async function luaHit(_, pity = PITY) {
  const lua = await new LuaFactory().createEngine();
  lua.doStringSync(`
    local min, random, concat = math.min, math.random, table.concat
    local all = {}
    for id = 0, ${ENTITIES - 1} do all[id] = { id = id, health = ${HEALTH}, shield = ${HEALTH}, misses = 0 } end
    local function change(events, who, by)
      who.health = who.health + by
      local count = #events
      events[count + 1], events[count + 2], events[count + 3] = who.id, by, who.health
    end
    local function hurt(events, who, amount)
      local absorbed = min(who.shield, amount * 0.5)
      who.shield = who.shield - absorbed
      change(events, who, absorbed - amount)
      return amount - absorbed
    end
    function hit(source, target, amount)
      local attacker, events = all[source], {}
      if random() < attacker.misses * ${pity} then
        amount, attacker.misses = amount * 2, 0
      else
        attacker.misses = attacker.misses + 1
      end
      local dealt = hurt(events, all[target], amount)
      change(events, attacker, dealt * 0.25)
      hurt(events, attacker, dealt * 0.5)
      return "[" .. concat(events, ",") .. "]"
    end`);
  const hit = lua.global.get("hit");
  return (turn) => {
    const { source, target, amount } = hitOf(turn);
    return JSON.parse(hit(source, target, amount));
  };
}

/** @type {Workload} */
export async function quickJsHit(_, pity = PITY) {
  const vm = (await getQuickJS()).newContext();
  const hit = vm.unwrapResult(
    vm.evalCode(`
      const all = Array.from({ length: ${ENTITIES} }, (_, id) => ({ id, health: ${HEALTH}, shield: ${HEALTH}, misses: 0 }));
      function change(events, who, by) {
        who.health += by;
        events.push(who.id, by, who.health);
      }
      function hurt(events, who, amount) {
        const absorbed = Math.min(who.shield, amount * 0.5);
        who.shield -= absorbed;
        change(events, who, absorbed - amount);
        return amount - absorbed;
      }
      (source, target, amount) => {
        const attacker = all[source], events = [];
        if (Math.random() < attacker.misses * ${pity}) {
          amount *= 2;
          attacker.misses = 0;
        } else {
          attacker.misses++;
        }
        const dealt = hurt(events, all[target], amount);
        change(events, attacker, dealt * 0.25);
        hurt(events, attacker, dealt * 0.5);
        return JSON.stringify(events);
      }`),
  );
  return (turn) => {
    const { source, target, amount } = hitOf(turn);
    const handles = [vm.newNumber(source), vm.newNumber(target), vm.newNumber(amount)];
    const result = vm.unwrapResult(vm.callFunction(hit, vm.undefined, handles));
    const events = vm.getString(result);
    result.dispose();
    for (const handle of handles) handle.dispose();
    return JSON.parse(events);
  };
}

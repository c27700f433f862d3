import { isRecord, refuse } from "../encode.js";
import { type Located, present, type Sprite } from "../present.js";
import type { Game, Id } from "../types.js";
import { refusal } from "../values.js";
import { createView, type ViewEntity } from "../view.js";
import { answersOf, guarded, teleport } from "./answers.js";
import { createHud } from "./hud/create.js";
import { type HudCommand, PARTS } from "./hud/types.js";
import { type Member, Roster } from "./roster.js";
import { readSave, writeSave } from "./saves.js";
import { checkOptions, gameOf, hasPart, OF_PRESENTER, open, pick } from "./setup.js";
import type { BodySpec, Host, HostOptions, Placed, Row } from "./types.js";

const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const fileOf = (sprite: unknown): string | undefined => textOf(isRecord(sprite) ? sprite.file : sprite);

/**
 * Opens the player's mods, and joins a world, a view, a presenter and the players' interface to a game's bodies.
 * @example
 * const host = await createHost({ game: { id: "my-game", metre: 32 }, over: canvas });
 */
// biome-ignore lint/suspicious/noExplicitAny: a game that names no type for its bodies may read any of their fields.
export async function createHost<Body extends Placed = any>(options: HostOptions<Body>): Promise<Host<Body>> {
  checkOptions(options);
  const game = gameOf(options);
  const opened = await open(options, game);
  const undo: (() => void)[] = [opened.world.dispose.bind(opened.world), opened.mods.dispose];
  const dispose = (): void => {
    for (const step of undo.splice(0).reverse()) step();
  };
  try {
    return compose(options, game, { ...opened, dispose }, undo);
  } catch (error) {
    dispose();
    throw error;
  }
}

function compose<Body extends Placed>(
  options: HostOptions<Body>,
  game: Game,
  { world, mods, dispose }: Pick<Host<Body>, "world" | "mods" | "dispose">,
  undo: (() => void)[],
): Host<Body> {
  const { viewer = "player", over, project, assets, locale } = options;
  const view = createView({ viewer });
  const roster = new Roster<Body>(world, view, (body) => guarded(() => options.onRemove?.(body)));
  /** The mods whose rows are in the tables. */
  let applied = mods.current;
  let [lastId, isHeld, wasPaused] = [0, false, false];

  function applyTables(): void {
    applied = mods.current;
    applied.applyTables({ locale: locale ?? navigator.languages });
  }

  /** A row stays in play until the next run, but the effect that it grants goes with its mod. */
  function grantsOf(row: Row | undefined): string[] {
    const has = ({ catalog }: typeof applied, name: string) => catalog.some(({ effect }) => effect === name);
    const grants = [row?.grants ?? []].flat() as string[];
    return applied === mods.current ? grants : grants.filter((name) => has(mods.current, name) || !has(applied, name));
  }

  function newId({ role, owner }: BodySpec): Id {
    if (role === "player" && owner === undefined && !world.has(viewer)) return viewer;
    do lastId++;
    while (world.has(lastId) || lastId === viewer);
    return lastId;
  }

  function add(body: Body, given: BodySpec): ViewEntity {
    roster.requireNew(body);
    if (!isRecord(given)) throw refuse("spec", given, "an object, such as {maxHealth: 100}");
    const { row, id = newId(given), ...spec }: BodySpec = given;
    const sprite = fileOf(row?.sprite) ? (row?.sprite as Sprite) : undefined;
    const member: Member<Body> = { id, body, sprite, standIn: {} };
    const grants = grantsOf(row);
    const whole = {
      ...spec,
      id,
      kind: spec.kind ?? textOf(row?.id),
      name: spec.name ?? textOf(row?.name),
      radius: spec.radius ?? (typeof body.radius === "number" ? body.radius / (spec.scale ?? 1) : undefined),
      effects: grants.length > 0 ? [...(spec.effects ?? []), ...grants] : spec.effects,
      position: { x: body.x, y: body.y, z: body.z },
    };
    // It joins first, as its `start` rules may ask things of its body. The world refuses an id that is taken.
    if (!world.has(id)) roster.join(member);
    const { standIn } = member;
    try {
      world.spawn(whole);
    } catch (error) {
      if (!world.has(id)) roster.forget(member);
      throw error;
    }
    // A handler may have removed it already.
    return roster.entityOf(member) ?? standIn;
  }

  function remove(who: Body | ViewEntity | Id): void {
    const id = roster.idOf(who);
    if (id === undefined) return;
    const member = roster.withId(id);
    world.despawn(id);
    roster.release(member);
  }

  const bodyOf = (id: Id | null): Body | undefined => roster.withId(id)?.body;

  function locate(id: Id): Located | null | undefined {
    const [member, entity] = [roster.withId(id), view.entities.get(id)];
    if (!member || !entity) return undefined;
    const at: Located | null | undefined = options.locate ? options.locate(member.body, entity) : member.body;
    if (!at) return undefined;
    const radius = at.radius ?? (game.metre && (game.metre / 2) * entity.appearance.scale);
    return { x: at.x, y: at.y, z: at.z, radius, sprite: member.sprite };
  }

  function isPaused(): boolean {
    const entity = view.entities.get(viewer);
    // With no cards and no pool of the game's, nothing would ever close an offer.
    const isAnswered = hasPart(options, "offers") || Boolean(game.pools?.length);
    return isHeld || hud.isManagerOpen || Boolean(isAnswered && entity?.alive && entity.offer);
  }

  function tellOfPause(): void {
    if (wasPaused === isPaused()) return;
    wasPaused = !wasPaused;
    presenter.paused = wasPaused;
    guarded(() => options.onPause?.(wasPaused));
  }

  function send(command: HudCommand): unknown {
    if (command.op === "use" && isPaused()) return { refused: null };
    roster.sendPositions();
    return world.run(command);
  }

  mods.attach(world);
  applyTables();
  undo.push(view.follow(world));
  const presenter = present(view, { ...pick(options, OF_PRESENTER), mods, locate });
  undo.push(presenter.dispose);
  const { onNewRun } = options;
  const hud = createHud(view, {
    ...(options.ui === false ? Object.fromEntries(PARTS.map((part) => [part, false])) : options.ui),
    ...{ over, viewer, mods, send, project, assets, locale, up: game.up, pauses: true },
    locate: bodyOf,
    teamOf: (id) => world.get(id).team,
    onChange: tellOfPause,
    newRun: {
      isNeeded: () => applied.contentHash !== mods.current.contentHash,
      start: onNewRun && (() => guarded(onNewRun)),
    },
  });
  undo.push(hud.dispose);
  const unbind = view.bind(answersOf(options, roster, { world, view, add, remove, bodyOf }));
  // A game that disposes of the host is taking its own bodies down.
  undo.push(unbind, () => roster.all.forEach(roster.forget, roster));

  return {
    ...{ world, mods, view, presenter, hud, add, remove, bodyOf, dispose },
    openManager: hud.openManager,
    get paused() {
      return isPaused();
    },
    set paused(paused) {
      if (typeof paused !== "boolean") throw refuse("paused", paused, "true or false");
      isHeld = paused;
      tellOfPause();
    },
    entityOf(body) {
      const member = roster.withBody(body);
      return member && roster.entityOf(member);
    },
    spriteOf(body) {
      const member = roster.withBody(body);
      const sprite = member && (view.entities.get(member.id)?.appearance.sprite ?? member.sprite);
      return mods.current.assets.has(fileOf(sprite) ?? "") ? sprite : undefined;
    },
    grant(who, row) {
      const entity = roster.idOf(who);
      if (entity === undefined) throw refusal("who", "is not in the world; give a body that has been added");
      if (!isRecord(row)) throw refuse("row", row, "a row of one of the game's tables");
      for (const effect of grantsOf(row)) world.signal({ type: "apply", entity, effect });
    },
    restart() {
      const members = roster.all;
      world.clear();
      for (const member of members) roster.release(member);
      // Past the last run's banners, numbers and sounds.
      presenter.seek(presenter.timeMs + 60_000);
      hud.slots = [];
      applyTables();
    },
    step(dtMs) {
      if (!Number.isFinite(dtMs)) throw refuse("dtMs", dtMs, "a number of milliseconds");
      if (isPaused()) return;
      roster.sendPositions();
      world.tick(dtMs);
    },
    draw(dtMs) {
      hud.draw(0);
      presenter.draw(dtMs);
    },
    save() {
      roster.sendPositions();
      const sprites = roster.all.flatMap(({ id, sprite }) => (sprite ? [[id, sprite] as const] : []));
      return writeSave({ snapshot: world.snapshot({ packs: false }), sprites, slots: hud.slots });
    },
    load(text, makeBody) {
      const save = readSave(text);
      const { missing = [] } = world.restore(save.snapshot);
      applyTables();
      hud.slots = save.slots;
      const sprites = new Map(save.sprites);
      for (const member of roster.all) if (makeBody || !world.has(member.id)) roster.release(member);
      for (const id of world.ids()) {
        const { position, ...state } = world.get(id);
        const entity = view.entities.get(id) ?? { ...state, effects: {} };
        const body = makeBody ? makeBody(entity, position) : bodyOf(id);
        if (!body && makeBody) world.despawn(id);
        if (!body) continue;
        if (makeBody) roster.requireNew(body);
        roster.join({ id, body, sprite: sprites.get(id) });
        teleport(options, body, position);
      }
      return missing;
    },
  };
}

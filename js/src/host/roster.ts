// Which of the game's bodies is which entity.
import { refuse } from "../encode.js";
import type { Sprite } from "../present.js";
import type { Id, World } from "../types.js";
import { refusal } from "../values.js";
import type { View, ViewEntity } from "../view.js";
import type { Placed } from "./types.js";

export interface Member<Body> {
  readonly id: Id;
  readonly body: Body;
  /** Its row's. */
  readonly sprite: Sprite | undefined;
  /** What the game was given for its entity, until the view has heard of it. */
  standIn?: object | undefined;
  isLost?: boolean;
}

export const isPlaced = (body: unknown): body is Placed =>
  Number.isFinite((body as Placed | null)?.x) && Number.isFinite((body as Placed).y);

export class Roster<Body extends Placed> {
  readonly #byId = new Map<Id | null, Member<Body>>();
  readonly #byBody = new Map<unknown, Member<Body>>();
  readonly #world: World;
  readonly #view: View;
  readonly #onLeave: (body: Body) => void;

  constructor(world: World, view: View, onLeave: (body: Body) => void) {
    this.#world = world;
    this.#view = view;
    this.#onLeave = onLeave;
  }

  get all(): Member<Body>[] {
    return [...this.#byId.values()];
  }

  withId(id: Id | null): Member<Body> | undefined {
    return this.#byId.get(id);
  }

  withBody(body: unknown): Member<Body> | undefined {
    return this.#byBody.get(body);
  }

  /** A body's own `id` is the game's affair, and may be another entity's. */
  idOf(who: Body | ViewEntity | Id): Id | undefined {
    if (typeof who !== "object") return who;
    if (who === null || "x" in who) return this.#byBody.get(who)?.id;
    const entity = this.#view.entities.get(who.id);
    const isCurrent = entity === who || entity === Object.getPrototypeOf(who) || this.withId(who.id)?.standIn === who;
    return isCurrent ? who.id : undefined;
  }

  requireNew(body: Body): void {
    if (!isPlaced(body)) throw refuse("body", body, "an object whose x and y are numbers");
    if (this.#byBody.has(body)) throw refusal("body", "has been added already; remove it first");
  }

  join(member: Member<Body>): void {
    this.#byId.set(member.id, member);
    this.#byBody.set(member.body, member);
  }

  forget({ id, body }: Member<Body>): void {
    this.#byId.delete(id);
    this.#byBody.delete(body);
  }

  release(member: Member<Body> | undefined): void {
    if (!member || this.#byId.get(member.id) !== member) return;
    this.forget(member);
    this.#onLeave(member.body);
  }

  /** Inside a listener, the view hears of a spawn only later. The stand-in has the world's state until then. */
  entityOf(member: Member<Body>): ViewEntity {
    const { id, standIn } = member;
    if (!standIn) return this.#view.entities.get(id) as ViewEntity;
    return Object.setPrototypeOf(standIn, this.#world.has(id) ? { ...this.#world.get(id), effects: {} } : { id });
  }

  arrived(entity: ViewEntity): void {
    const member = this.#byId.get(entity.id);
    if (!member?.standIn) return;
    Object.setPrototypeOf(member.standIn, entity);
    member.standIn = undefined;
  }

  /** A body that physics has flung to NaN stays where it was, and is reported once. */
  sendPositions(): void {
    for (const member of this.#byId.values()) {
      const { x, y, z = 0 } = member.body;
      if (Number.isFinite(x + y + z)) this.#world.move(member.id, x, y, z);
      else if (!member.isLost) {
        member.isLost = true;
        reportError(refusal("body", `of ${member.id} is at ${x}, ${y}, ${z}; keep its coordinates finite`));
      }
    }
  }
}

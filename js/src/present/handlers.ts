// What becomes of each directive and event: all that is shown or played comes through here.
import type { Directive, Id, Point } from "../types.js";
import type { DirectiveOf, Handlers, View } from "../view.js";
import type { Bodies, Body } from "./bodies.js";
import { styleFor } from "./keys.js";
import type { Media } from "./media.js";
import type { Scene, Site } from "./scene.js";
import type { Captions } from "./text/captions.js";
import type { Show, Styles } from "./types.js";

export interface Stage extends Required<Pick<Handlers<Body>, "sound" | "music" | "shot">> {
  readonly view: View;
  readonly bodies: Bodies;
  readonly scene: Scene;
  readonly captions: Captions;
  readonly media: Media;
  readonly show: Show;
  readonly styles: Styles;
}

interface Sited {
  readonly entity: Id | null;
  readonly position?: Point | undefined;
  readonly mod?: string | undefined;
}

/** Made when it is first needed, and kept: `toLocaleString` would make one for each number. */
let compact: Intl.NumberFormat | undefined;

function short(amount: number): string {
  if (amount < 1e5) return String(amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount));
  compact ??= new Intl.NumberFormat("en", { notation: "compact" });
  return compact.format(amount);
}

export function createHandlers(stage: Stage): Handlers<Body> {
  const { view, bodies, scene, captions, media, show, styles, sound, music, shot } = stage;

  /** At its own position, or else where its body is now. What happens out of sight shares one owner, so that it cannot take all the room. */
  function at({ entity, position, mod }: Sited, put: (site: Site) => void): void {
    const anchor = position ? { ...position, z: position.z ?? 0 } : bodies.find(entity);
    if (anchor) put({ anchor: { ...anchor }, owner: bodies.inSight(anchor, 2) ? mod : ":unseen" });
  }

  const translated = <Worded extends Extract<Directive, { text: string }>>(directive: Worded): Worded => ({
    ...directive,
    text: media.translate(directive),
  });

  function splat(site: Site, directive: DirectiveOf<"hitSplat">): void {
    const worded = { ...directive, text: media.translate(directive) || short(directive.amount) };
    const painter = styleFor(styles.hitSplat, directive.style);
    if (painter) scene.splat(site, worded, painter);
    else captions.splat(site, worded);
  }

  const isPlayer = (id: Id | null): boolean => id !== null && view.entities.get(id)?.role === "player";

  /** Players' numbers have a share of their own, which a crowd's brawls do not take. */
  function number(id: Id, source: Id | null, text: () => string, kind: Parameters<Captions["number"]>[2]): void {
    if (show.damageNumbers)
      at({ entity: id, mod: isPlayer(id) || isPlayer(source) ? ":players" : ":others" }, (site) =>
        captions.number(site, text(), kind),
      );
  }

  return {
    add: (entity, position) => bodies.add(entity, position),
    remove: (body) => bodies.remove(body),
    teleport: (body, { position }) => body && Object.assign(body, position),
    aura: (body, aura, elapsedMs) => scene.aura(body, aura, elapsedMs),
    music,
    shot,
    sound,
    particles: (_, burst) => show.particles && at(burst, (site) => scene.particles(site, burst)),
    cue: (_, cue) => show.cues && at(cue, (site) => scene.cue(site, cue)),
    hitSplat: (_, hit) => show.splats && at(hit, (site) => splat(site, hit)),
    bolt(_, bolt) {
      const [from, to] = [bodies.find(bolt.from) ?? bolt.fromPosition, bodies.find(bolt.entity) ?? bolt.position];
      if (show.bolts && from && to) scene.bolt(from, to, bolt);
    },
    hud: (_, hud) => show.banners && captions.banner(translated(hud)),
    notification: (_, notification) => show.notifications && captions.notification(translated(notification)),
    chat: (_, chat) => show.chat && captions.chat(translated(chat)),
    events: {
      packSuspended: (_, { pack }) =>
        captions.notice(pack, `${media.nameOf(pack)} asked too much of the game, so it has been paused.`),
      packResumed: (_, { pack }) => captions.notice(pack, undefined),
      blackFlash(_, { target, streak }) {
        const body = bodies.find(target);
        if (show.particles && body && bodies.inSight(body, 4)) scene.blackFlash({ ...body }, streak);
      },
      damaged(_, { entity, source, amount, tags }) {
        const hasSplat = show.splats && tags.includes("blackFlash");
        if (amount >= 0.05 && !hasSplat)
          number(entity, source, () => short(amount), isPlayer(entity) ? "hurt" : "damage");
      },
      healed: (_, { entity, amount }) => amount >= 1 && number(entity, null, () => `+${short(amount)}`, "heal"),
      blocked: (_, { entity, source, reason }) =>
        reason !== "dead" && number(entity, source, () => media.translate("Immune"), "blocked"),
    },
  };
}

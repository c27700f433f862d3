// Health bars and status icons, above a body's head.
import type { ViewEntity } from "../../view.js";
import type { Place } from "../bodies.js";
import { iconOf } from "../icons.js";
import { clamp } from "../maths.js";
import type { Show } from "../types.js";
import { drawAt, type Frame } from "./frame.js";
import { oval } from "./shapes.js";

const MOST_BARS = 300;
const MOST_ICONS = 120;
const MOST_ICONS_EACH = 6;
const ICON_PX = 18;
const INK = "#1d1526";

interface Status {
  readonly key: string;
  readonly stacks: number;
}

function drawBar({ context }: Frame, { health, maxHealth, role }: ViewEntity, { x, y, radius }: Place): void {
  const [width, top] = [clamp(radius * 2, 24, 80), y - radius - 11];
  context.fillStyle = INK;
  context.fillRect(x - width / 2 - 1.5, top, width + 3, 7);
  context.fillStyle = role === "enemy" ? "#ff4d5e" : "#5fd38d";
  context.fillRect(x - width / 2, top + 1.5, width * clamp(health / maxHealth, 0, 1), 4);
}

/** Abilities belong in a hotbar and a player's upgrades in a tray. An endless effect with no icon is a rule that everyone may have. */
function statusesOf({ media }: Frame, { effects, role }: ViewEntity): Status[] {
  const statuses: Status[] = [];
  for (const effect in effects) {
    const { stacks, endsMs, remainingTurns } = effects[effect];
    const { icon = null, use = null, offer = null } = media.describe(effect) ?? {};
    const isEndless = endsMs === null && remainingTurns === undefined;
    if (use || (isEndless && (icon === null || (offer && role === "player")))) continue;
    if (statuses.push({ key: icon ?? effect, stacks }) === MOST_ICONS_EACH) break;
  }
  return statuses;
}

/** On a square of 24 about the origin. */
function drawStatus({ context, media }: Frame, { key, stacks }: Status): void {
  const picture = media.picture(key)?.value;
  if (picture) context.drawImage(picture, -12, -12, 24, 24);
  else {
    context.fillStyle = INK;
    context.beginPath();
    oval(context, 0, 0, 12);
    context.fill();
    const { color, path } = iconOf(key);
    context.fillStyle = color;
    drawAt(context, { x: -9, y: -9 }, 0.75, () => context.fill(new Path2D(path), "evenodd"));
  }
  if (stacks <= 1) return;
  Object.assign(context, { font: "800 14px system-ui, sans-serif", textAlign: "right", textBaseline: "alphabetic" });
  Object.assign(context, { strokeStyle: INK, lineWidth: 4, fillStyle: "#fff" });
  const count = stacks > 99 ? "99+" : String(stacks);
  context.strokeText(count, 14, 14);
  context.fillText(count, 14, 14);
}

/** A bar shows once a body is hurt. A mimic, or a body that the game does not draw, gets nothing, which would give it away. */
export function drawBadges(frame: Frame, { healthBars, statusIcons }: Show): void {
  let [bars, icons] = [healthBars ? MOST_BARS : 0, statusIcons ? MOST_ICONS : 0];
  for (const body of frame.bodies.all) {
    const { entity } = body;
    if (!body.isDrawn || !entity.alive || entity.appearance.prop) continue;
    const hasBar = bars > 0 && entity.health < entity.maxHealth;
    const statuses = icons > 0 ? statusesOf(frame, entity) : [];
    const place = (hasBar || statuses.length > 0) && frame.bodies.inSight(body, 1);
    if (!place) continue;
    if (hasBar) drawBar(frame, entity, place);
    bars -= Number(hasBar);
    icons -= statuses.length;
    for (const [index, status] of statuses.entries()) {
      const x = place.x + (index - (statuses.length - 1) / 2) * (ICON_PX + 2);
      drawAt(frame.context, { x, y: place.y - place.radius - 22 }, ICON_PX / 24, () => drawStatus(frame, status));
    }
  }
}

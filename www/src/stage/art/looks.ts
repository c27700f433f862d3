import type { ViewEntity } from "hitwire/view";
import { colorOf } from "../maths.ts";
import { BEASTS, blob } from "./beasts.ts";
import type { Look } from "./pen.ts";
import { PEOPLE } from "./people.ts";
import { crate, PROPS } from "./things.ts";

const FIGURES = new Map([...PEOPLE, ...BEASTS].map((look) => [look.name, look]));
const DISGUISES = new Map(PROPS.map((look) => [look.name, look]));
/** By colour. */
const standIns = new Map<string, Look>();

function standIn(kind: "blob" | "crate", color: string): Look {
  const name = `${kind} ${color}`;
  const look = standIns.get(name) ?? {
    name,
    width: 1.1,
    height: 0.95,
    draw: (pen, pose) => (kind === "blob" ? blob(pen, pose, color) : crate(pen, color)),
  };
  standIns.set(name, look);
  return look;
}

/** A prop hides a shape, and a shape hides a kind. A name with no art gets a colour of its own. */
export function lookOf({ appearance: { prop, shape }, kind, role }: ViewEntity, color?: string): Look {
  if (prop) return DISGUISES.get(prop.name) ?? standIn("crate", colorOf(prop.name));
  const name = shape ?? kind ?? (role === "player" ? "hero" : role);
  return FIGURES.get(name) ?? standIn("blob", color ?? colorOf(name));
}

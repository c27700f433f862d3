// The JSON Schema of a mod's settings.
import blackFlash from "../generated/schema/black-flash.json" with { type: "json" };
import digivolution from "../generated/schema/digivolution.json" with { type: "json" };
import shapeChanger from "../generated/schema/shape-changer.json" with { type: "json" };
import type { Field } from "./manifest.js";
import { titleOf } from "./title.js";
import type { Mechanic, SettingSchema, SettingsSchema } from "./types.js";

interface Generated {
  readonly description: string;
  readonly properties: Readonly<Record<string, object>>;
  readonly $defs: Readonly<Record<string, object>>;
}

const GENERATED: Readonly<Record<Mechanic, Generated>> = { blackFlash, digivolution, shapeChanger };

/** A choice among words is spelt out in place, so that a form need not follow references. */
function inlined({ $ref, ...setting }: SettingSchema, $defs: Generated["$defs"]): SettingSchema {
  if (typeof $ref !== "string") return setting;
  const target = $defs[$ref.replace("#/$defs/", "")] as { enum?: string[]; oneOf?: { const: string }[] };
  const words = target.enum ?? target.oneOf?.map((choice) => choice.const);
  return words ? { ...setting, type: "string", enum: words } : { ...setting, $ref };
}

export function schemaOfMechanic(mechanic: Mechanic): SettingsSchema & { readonly description: string } {
  const { description, properties, $defs } = GENERATED[mechanic];
  const settings = Object.entries(properties)
    .filter(([key]) => key !== "$schema")
    .map(([key, setting]) => [key, { title: titleOf(key), ...inlined(setting as SettingSchema, $defs) }]);
  return { type: "object", description, properties: Object.fromEntries(settings), additionalProperties: false, $defs };
}

function schemaOfParam(name: string, param: Field): SettingSchema {
  const value = (param.isObject ? param.at("default") : param).scalar;
  const keywords = {
    type: typeof value === "boolean" ? "boolean" : "number",
    title: param.at("label").text ?? titleOf(name),
    description: param.at("description").text,
    default: value,
    minimum: param.at("min").scalar,
    maximum: param.at("max").scalar,
    "x-step": param.at("step").scalar,
  };
  return Object.fromEntries(Object.entries(keywords).filter(([, value]) => value !== undefined));
}

export function schemaOfParams(params: Field): SettingsSchema {
  const settings = params.entries.map(([name, param]) => [name, schemaOfParam(name, param)]);
  return { type: "object", properties: Object.fromEntries(settings), additionalProperties: false };
}

export function defaultsOf({ properties }: SettingsSchema): Record<string, unknown> {
  return Object.fromEntries(Object.entries(properties).map(([key, setting]) => [key, setting.default]));
}

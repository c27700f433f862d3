import configJson from "hitwire/schema/config.json";
import { cssColor } from "hitwire/view";
import { isRecord, same } from "./text.ts";

/** The part of JSON Schema that hitwire's schemas use. */
export interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: string;
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly "x-step"?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
}

export type Path = readonly (string | number)[];

export const CONFIG = configJson as unknown as Schema;
export const PACK: Schema = { $ref: "#/$defs/Pack" };

export const isNamed = (schema: Schema, name: string): boolean => schema.$ref === `#/$defs/${name}`;

/** The plain schemas that a value may fit, with references followed. */
export function variants(schema: Schema): Schema[] {
  const target = schema.$ref && CONFIG.$defs?.[schema.$ref.replace("#/$defs/", "")];
  return target ? variants(target) : ((schema.anyOf ?? schema.oneOf)?.flatMap(variants) ?? [schema]);
}

export function childOf(schema: Schema, key: string | number): Schema {
  const found = variants(schema).flatMap(({ items, properties = {}, additionalProperties }) => {
    if (typeof key === "number") return items ?? [];
    if (Object.hasOwn(properties, key)) return properties[key] ?? [];
    return typeof additionalProperties === "object" ? additionalProperties : [];
  });
  return found.length === 1 && found[0] ? found[0] : { anyOf: found };
}

export function choicesOf(schema: Schema): { value: string; description: string | undefined }[] {
  return variants(schema).flatMap(({ const: only, enum: all = only ? [only] : [], description }) =>
    all.map((value) => ({ value, description })),
  );
}

export function descriptionOf(schema: Schema): string | undefined {
  return schema.description ?? variants(schema)[0]?.description;
}

/** A resolved value as a person would write it: colours in hex, and no defaults below the first `keep` levels. */
export function asWritten(value: unknown, schema: Schema, keep = 0): unknown {
  if (isNamed(schema, "Color") && typeof value === "number") return cssColor(value);
  if (Array.isArray(value)) return value.map((item) => asWritten(item, childOf(schema, 0), keep - 1));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, item]) => keep > 0 || !same(item, childOf(schema, key).default))
      .map(([key, item]) => [key, asWritten(item, childOf(schema, key), keep - 1)]),
  );
}

export function valueAt(holder: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) => (value instanceof Object && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined),
    holder,
  );
}

/** A copy with one value changed, or removed by `undefined`. */
export function withValue<Holder>(holder: Holder, [key, ...rest]: Path, value: unknown): Holder {
  if (key === undefined) return value as Holder;
  const changed = withValue(valueAt(holder, [key]), rest, value);
  if (Array.isArray(holder)) return holder.map((item, index) => (index === key ? changed : item)) as Holder;
  const entries = Object.entries({ ...holder, [key]: changed }).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries) as Holder;
}

/** What to set, or with `undefined` to remove, to make one value into another. A list is set whole. */
export function changesBetween(before: unknown, after: unknown, path: Path = []): [Path, unknown][] {
  if (!isRecord(before) || !isRecord(after)) return same(before, after) ? [] : [[path, after]];
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    changesBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
}

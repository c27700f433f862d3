import type { ResolvedConfig } from "hitwire";

export interface NumberParam {
  readonly value: number;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  readonly step?: number | undefined;
}

/** A pack's params that are numbers, with the values that are in force. */
export function paramsOf({ packs, packParams }: ResolvedConfig, id: string): Record<string, NumberParam> {
  const params = Object.entries(packs.find((pack) => pack.id === id)?.params ?? {}).flatMap(([name, param]) => {
    const described = typeof param === "object" ? param : { default: param };
    const value = packParams[id]?.[name] ?? described.default;
    return typeof value === "number" ? [[name, { ...described, value }] as const] : [];
  });
  return Object.fromEntries(params);
}

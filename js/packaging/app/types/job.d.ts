export function mainJob(hitwire: typeof import("hitwire"), view: typeof import("hitwire/view")): Promise<unknown>;

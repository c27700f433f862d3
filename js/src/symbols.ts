/** Engines that lack `using` get the symbol that compilers use in its place. */
export const DISPOSE: typeof Symbol.dispose = /* @__PURE__ */ (() =>
  Symbol.dispose ?? Symbol.for("Symbol.dispose"))() as never;

/** A `rewind` or a `restore`, from one world time to another. */
export interface Jump {
  readonly fromMs: number;
  readonly toMs: number;
}

/** Where a world keeps its last `Jump` for views, as one that changes nothing sends them no Output. */
export const LAST_JUMP: unique symbol = /* @__PURE__ */ Symbol.for("hitwire.lastJump");

/** Whether a view has a world's own time, and not only that of its last Output. */
export const IS_FOLLOWING: unique symbol = /* @__PURE__ */ Symbol.for("hitwire.isFollowing");

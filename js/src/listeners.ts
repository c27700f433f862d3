import { refuse } from "./encode.js";
import { HitwireError } from "./error.js";
import type { Output } from "./types.js";

interface Failure {
  cause: unknown;
}

interface Subscription {
  listener: ((output: Output) => void) | undefined;
}

/** Delivers Outputs in the order of their calls, even when a listener makes calls of its own. */
export class Listeners {
  /** Replaced rather than changed, so that a waiting Output keeps the audience that it had. */
  subscriptions: readonly Subscription[] = [];
  /** Makes the next Output the last. Or a view would keep what a listener spawns in a world that is gone. */
  isEnding = false;
  #waiting: [Output, readonly Subscription[]][] = [];
  #isDelivering = false;
  #failure: Failure | undefined;

  add(listener: (output: Output) => void): () => void {
    if (typeof listener !== "function") throw refuse("listener", listener, "a function");
    const subscription: Subscription = { listener };
    this.subscriptions = [...this.subscriptions, subscription];
    return () => {
      subscription.listener = undefined;
      this.subscriptions = this.subscriptions.filter((other) => other !== subscription);
    };
  }

  /** @param result What the call returns, for the error of a listener that throws. */
  deliver(output: Output, result: unknown): void {
    if (output.events.length === 0 && output.directives.length === 0) return;
    const { subscriptions } = this;
    if (this.isEnding) this.subscriptions = [];
    if (this.#isDelivering) {
      this.#waiting.push([output, subscriptions]);
      return;
    }
    this.#isDelivering = true;
    let failure: Failure | undefined;
    try {
      this.#tell(output, subscriptions);
      while (this.#waiting.length > 0) {
        for (const [next, audience] of this.#waiting.splice(0)) this.#tell(next, audience);
      }
    } finally {
      // Even a stack overflow must leave nothing behind for the next call.
      this.#isDelivering = false;
      if (this.#waiting.length > 0) this.#waiting = [];
      failure = this.#failure;
      this.#failure = undefined;
    }
    if (!failure) return;
    const reason = failure.cause instanceof Error ? ` (${failure.cause.message})` : "";
    const message = `A listener threw${reason}; see this error's cause. The call did take effect, and its result is this error's result.`;
    throw new HitwireError({ code: "listener_failed", path: null, message, result }, failure);
  }

  #tell(output: Output, audience: readonly Subscription[]): void {
    for (const { listener } of audience) {
      try {
        listener?.(output);
      } catch (cause) {
        this.#failure ??= { cause };
      }
    }
  }
}

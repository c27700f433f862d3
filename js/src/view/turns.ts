/** Runs jobs one at a time, as a handler may cause another, and holds errors back until all have run. */
export class Turns {
  isBusy = false;
  #waiting: (() => void)[] = [];
  #failure: { error: unknown } | undefined;

  /** Notes an error that must not keep other handlers from running. */
  fail(error: unknown): void {
    this.#failure ??= { error };
  }

  /** Runs a job once those before it are done. Then throws the first error. */
  run<Input = void>(job: (input: Input) => void, input?: Input): void {
    if (this.isBusy) {
      this.#waiting.push(job.bind(undefined, input as Input));
      return;
    }
    this.isBusy = true;
    let failure: { error: unknown } | undefined;
    try {
      this.#attempt(job, input as Input);
      for (let at = 0; at < this.#waiting.length; at++) this.#attempt(this.#waiting[at], undefined);
    } finally {
      // A stack overflow gets past `#attempt`, and must not leave the view busy for good.
      this.isBusy = false;
      failure = this.#failure;
      this.#failure = undefined;
      if (this.#waiting.length > 0) this.#waiting = [];
    }
    if (failure) throw failure.error;
  }

  #attempt<Input>(job: (input: Input) => void, input: Input): void {
    try {
      job(input);
    } catch (error) {
      this.fail(error);
    }
  }
}

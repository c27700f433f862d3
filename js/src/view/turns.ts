/** Runs jobs one at a time, as a handler may cause another, and holds errors back until all have run. */
export class Turns {
  isBusy = false;
  readonly #waiting: (() => void)[] = [];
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
    this.#attempt(job, input as Input);
    if (this.#waiting.length > 0) {
      for (const next of this.#waiting) this.#attempt(next, undefined);
      this.#waiting.length = 0;
    }
    this.isBusy = false;
    const failure = this.#failure;
    this.#failure = undefined;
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

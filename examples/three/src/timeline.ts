interface Animation {
  ageMs: number;
  durationMs: number;
  draw(ageMs: number): void;
  end(): void;
}

/** Runs animations on the game's clock, so that they pause with it. */
export class Timeline {
  readonly #running = new Set<Animation>();

  /** Returns a function that ends it early. */
  run(durationMs: number, draw: Animation["draw"], end: Animation["end"]): () => void {
    const animation = { ageMs: 0, durationMs, draw, end };
    this.#running.add(animation);
    draw(0);
    return () => this.#end(animation);
  }

  advance(dtMs: number): void {
    for (const animation of this.#running) {
      animation.ageMs += dtMs;
      if (animation.ageMs >= animation.durationMs) this.#end(animation);
      else animation.draw(animation.ageMs);
    }
  }

  clear(): void {
    for (const animation of this.#running) this.#end(animation);
  }

  #end(animation: Animation): void {
    if (this.#running.delete(animation)) animation.end();
  }
}

// Shares the keyboard and the mouse with a game. Engines such as Phaser listen on the window, and so hear of everything.

/** What goes down, and what then comes up. */
const PRESSES = [
  ["keydown", "keyup"],
  ["mousedown", "mouseup"],
  ["touchstart", "touchend"],
];

/** An Escape that nothing here used is the game's, as it closes a menu. */
const isForGame = (event: Event): boolean => (event as KeyboardEvent).key === "Escape" && !event.defaultPrevented;

/** Keeps presses in `root` from the game's handlers. One that went down outside still comes up there, or it would stick. */
export function keepPressesIn(root: ShadowRoot): void {
  const nameOf = (event: Event): string => (event as KeyboardEvent).code ?? `${(event as MouseEvent).button}`;
  const kept = new Set<string>();
  for (const [down, up] of PRESSES) {
    function keep(event: Event): void {
      if (isForGame(event)) return;
      event.stopPropagation();
      if (!(event as KeyboardEvent).repeat) kept.add(nameOf(event));
    }
    root.addEventListener(down, keep, { passive: true });
    root.addEventListener(up, (event) => kept.delete(nameOf(event)) && event.stopPropagation());
  }
  root.addEventListener("keypress", (event) => event.stopPropagation());
  root.addEventListener("focusout", (event) => {
    if (!root.contains((event as FocusEvent).relatedTarget as Node | null)) kept.clear();
  });
}

/**
 * Gives the keyboard back at a press outside `root`, until `signal` aborts. The browser would, but a game's canvas
 * cancels the press, which leaves the focus here and the game deaf.
 */
export function releaseFocusOutside(root: ShadowRoot, signal: AbortSignal): void {
  function release(): void {
    (root.activeElement as HTMLElement | null)?.blur();
  }
  const { host } = root;
  host.ownerDocument.addEventListener("pointerdown", (event) => event.composedPath().includes(host) || release(), {
    capture: true,
    signal,
  });
}

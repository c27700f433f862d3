/**
 * Keeps keys that are pressed in `root` from the game's handlers. A key that went down outside still comes up there, or
 * it would stick. So does an Escape that nothing here used, as it closes a game's menu.
 */
export function keepKeysIn(root: ShadowRoot): void {
  const kept = new Set<string>();
  root.addEventListener("keydown", (event) => {
    const { key, code, repeat } = event as KeyboardEvent;
    if (key === "Escape" && !event.defaultPrevented) return;
    event.stopPropagation();
    if (!repeat) kept.add(code);
  });
  root.addEventListener("keypress", (event) => event.stopPropagation());
  root.addEventListener("keyup", (event) => {
    if (kept.delete((event as KeyboardEvent).code)) event.stopPropagation();
  });
  root.addEventListener("focusout", (event) => {
    if (!root.contains((event as FocusEvent).relatedTarget as Node | null)) kept.clear();
  });
}

// Where the user was in the panels, so that a reload comes back there. Each browser tab has its own.

const nameOf = (what: string): string => `hitwire-playground:1:${what}`;

export function recall(what: "panel" | "mod"): string | null {
  try {
    return sessionStorage.getItem(nameOf(what));
  } catch {
    return null;
  }
}

export function remember(what: "panel" | "mod", value: string): void {
  try {
    sessionStorage.setItem(nameOf(what), value);
  } catch {
    // It is only a convenience.
  }
}

// A scene raises the chances, to show things at once. This switch puts back the originals' numbers.
import { resolve } from "../resolve.ts";
import type { Session } from "../types.ts";
import { button } from "./widgets.ts";

const MECHANICS = ["blackFlash", "digivolution"] as const;

type Settings = Record<string, unknown>;
type Mechanics = Partial<Record<(typeof MECHANICS)[number], Settings>>;

export function originalsSwitch(session: Session): HTMLButtonElement {
  const defaults = resolve({ blackFlash: {}, digivolution: {} }).config as Required<Mechanics>;
  const inForce = () => session.world.config as Mechanics;

  /** The settings that the scene changed, in the mechanics that are on. The player's other edits are left alone. */
  function raised() {
    const config = inForce();
    return MECHANICS.filter((mechanic) => config[mechanic]).flatMap((mechanic) =>
      Object.entries((session.scene.config as Mechanics)[mechanic] ?? {}).map(([key, value]) => ({
        mechanic,
        key,
        value,
        original: defaults[mechanic][key],
        present: config[mechanic]?.[key],
      })),
    );
  }

  const isOriginal = () => raised().every(({ present, original }) => present === original);

  const toggle = button(() => {
    const config = { ...inForce() };
    const wasOriginal = isOriginal();
    for (const { mechanic, key, value, original } of raised()) {
      config[mechanic] = { ...config[mechanic], [key]: wasOriginal ? value : original };
    }
    session.keeper.tune(config, !wasOriginal);
  }, "Original chances");
  toggle.title = "Black Flash on 1 hit in 2,000, and Digivolution for 1 foe in 10";

  function show(): void {
    toggle.disabled = raised().length === 0;
    toggle.ariaPressed = String(!toggle.disabled && isOriginal());
  }

  session.on("scene", show);
  session.on("config", show);
  show();
  return toggle;
}

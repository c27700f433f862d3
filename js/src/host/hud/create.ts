import { refuse } from "../../encode.js";
import { unpack } from "../../mods/bundle.js";
import type { ModLibrary } from "../../mods.js";
import { refusal, requireCallback, requireKnownKeys } from "../../values.js";
import type { View } from "../../view.js";
import { aimOf, type Cursor } from "./aim.js";
import { ModsDialog } from "./dialog.js";
import { DIGITS, Hotbar } from "./hotbar.js";
import { Labels } from "./labels.js";
import { Offers } from "./offers.js";
import { Stage } from "./stage.js";
import { Tip } from "./tip.js";
import { Tray } from "./tray.js";
import { type Hud, type HudOptions, type Looks, PARTS } from "./types.js";
import { wordsIn } from "./words.js";

const CALLBACKS = ["locate", "project", "teamOf", "aim", "onChange"] as const;
const KEYS = ["over", "viewer", "mods", "send", "assets", "locale", "up", "keys", "words", "pauses", "newRun"];

function checkOptions(view: View, options: HudOptions): void {
  if (typeof view?.bind !== "function") throw refuse("view", view, "a view, as from createView()");
  requireKnownKeys("options", options, [...KEYS, ...CALLBACKS, ...PARTS]);
  const { over, viewer, send, keys = [], words = {} } = options;
  if (typeof over?.getBoundingClientRect !== "function")
    throw refuse("over", over, "the game's canvas, or an element that it fills");
  if (typeof viewer !== "string" && !Number.isSafeInteger(viewer)) throw refuse("viewer", viewer, "the player's id");
  if (typeof send !== "function") throw refuse("send", send, "a function that takes a command");
  if (!Array.isArray(keys) || !keys.every((key) => /^[A-Z]\w+$/.test(key)))
    throw refuse("keys", keys, 'a list of key codes, such as ["KeyQ", "KeyE"]');
  for (const name of CALLBACKS) requireCallback(name, options[name]);
  for (const part of PARTS)
    if (typeof (options[part] ?? true) !== "boolean") throw refuse(part, options[part], "true or false");
  requireKnownKeys("words", words, Object.keys(wordsIn([])));
}

function opened(mods: HudOptions["mods"]): ModLibrary | Looks {
  const read = mods instanceof Uint8Array ? unpack(mods) : mods;
  if (!Array.isArray(((read as ModLibrary)?.current ?? read)?.catalog))
    throw refuse("mods", mods, "a mod library, resolved mods or the bytes of their bundle()");
  return read;
}

function isTyping(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0];
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

/** The players' interface alone, for a client that has a view of a world that runs elsewhere. */
export function createHud(view: View, options: HudOptions): Hud {
  checkOptions(view, options);
  const { over, viewer, send, locale } = options;
  const languages = locale === undefined ? navigator.languages : [locale];
  const words = { ...wordsIn(languages), ...options.words };
  const listening = new AbortController();
  const { signal } = listening;
  let mods = opened(options.mods);
  let labels: Labels | undefined;
  let cursor: Cursor | undefined;
  let [heardMs, nowMs, isDue] = [view.timeMs, view.timeMs, false];

  const stage = new Stage(over);
  const tip = new Tip();
  const tray = options.tray === false ? undefined : new Tray(tip);
  const hotbar =
    options.hotbar === false
      ? undefined
      : new Hotbar(options.keys ?? DIGITS, tip, (ability, byKey) => {
          const aim = options.aim?.(ability) ?? aimOf(ability, view, options, byKey ? pointedAt() : undefined);
          return send({ op: "use", entity: viewer, effect: ability.effect, ...aim });
        });
  const offers =
    options.offers === false
      ? undefined
      : new Offers(options.pauses === true, (effect) => send({ op: "choose", entity: viewer, effect }));
  const library = "current" in mods ? mods : undefined;
  const dialog = library && new ModsDialog(stage.element, library, words, options);
  const button = options.button === false ? undefined : dialog?.button;

  /** The mouse, if it is over the game. */
  function pointedAt(): Cursor | undefined {
    const { left, top, width, height } = over.getBoundingClientRect();
    const [x, y] = cursor ? [(cursor.x - left) / width, (cursor.y - top) / height] : [-1, -1];
    return x >= 0 && x <= 1 && y >= 0 && y <= 1 ? { x: x * over.clientWidth, y: y * over.clientHeight } : undefined;
  }

  function render(): void {
    isDue = false;
    if (signal.aborted) return;
    const bundle = "current" in mods ? mods.current : mods;
    if (labels?.bundle !== bundle) labels = new Labels(bundle, words, languages, options.assets);
    if (heardMs !== view.timeMs) heardMs = nowMs = view.timeMs;
    const player = view.entities.get(viewer);
    tray?.render(player, labels, nowMs);
    hotbar?.render(player, labels, nowMs);
    offers?.render(player, labels);
    dialog?.render();
    tip.tidy();
    options.onChange?.();
  }

  /** A game may stop drawing while it is paused. */
  function renderSoon(): void {
    if (!isDue) queueMicrotask(render);
    isDue = true;
  }

  function align(): void {
    stage.align();
    stage.reserve(button ? 58 : 0, hotbar && !hotbar.isEmpty ? hotbar.element.offsetHeight + 20 : 0);
  }

  function onKey(event: KeyboardEvent): void {
    if (dialog?.isOpen || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOwn = offers?.press(event, hotbar?.isEmpty === false) || (!event.repeat && hotbar?.press(event.code));
    if (isOwn) event.preventDefault();
    // Nor may an engine cancel the key that presses one of these buttons.
    const isPress = /^(Enter|Space)$/.test(event.code) && stage.inside.matches(":focus-within");
    if (isOwn || isPress) event.stopPropagation();
  }

  function onPointer(event: PointerEvent): void {
    cursor = event.pointerType === "mouse" ? { x: event.clientX, y: event.clientY } : undefined;
    if (event.type !== "pointerdown" || event.composedPath().includes(stage.element)) return;
    tip.hide();
    // A game's canvas may cancel the press, which would leave the keyboard here.
    if (!offers?.isOpen) (stage.element.shadowRoot?.activeElement as HTMLElement | null)?.blur();
  }

  const parts = [hotbar?.element, tray?.element, tip.element, offers?.element, button, dialog?.veil];
  stage.inside.append(...parts.filter((part) => part !== undefined));
  if (dialog) stage.inside.after(dialog.element);
  if (options.drop !== false) dialog?.acceptDrops(signal);
  addEventListener("keydown", onKey, { capture: true, signal });
  for (const type of ["pointermove", "pointerdown"] as const)
    addEventListener(type, onPointer, { capture: true, passive: true, signal });
  for (const type of ["resize", "scroll"]) addEventListener(type, align, { passive: true, signal });
  const resizes = new ResizeObserver(align);
  resizes.observe(over);
  const ofViewer = (_: unknown, { entity }: { entity: unknown }) => entity === viewer && renderSoon();
  const heard = ["offered", "chosen", "died", "vitals", "despawned", "effectApplied", "effectRemoved"];
  const unbind = view.bind({ events: Object.fromEntries(heard.map((type) => [type, ofViewer])) });
  const unsubscribe = library?.subscribe(renderSoon);
  align();
  renderSoon();

  return {
    element: stage.element,
    get isManagerOpen() {
      return dialog?.isOpen ?? false;
    },
    get slots() {
      if (isDue) render();
      return hotbar?.places ?? [];
    },
    set slots(slots) {
      if (!Array.isArray(slots)) throw refuse("slots", slots, "a list of abilities, with null for a free key");
      if (hotbar) hotbar.places = slots;
      renderSoon();
    },
    get mods() {
      return mods;
    },
    set mods(given) {
      mods = opened(given);
      renderSoon();
    },
    draw(dtMs) {
      if (!Number.isFinite(dtMs)) throw refuse("dtMs", dtMs, "a number of milliseconds");
      if (signal.aborted) return;
      // It measures before it writes, so that the page is laid out once.
      align();
      nowMs += Math.max(0, dtMs);
      render();
    },
    async openManager() {
      if (!dialog) throw refusal("mods", "is a bundle, which has no manager; give a library, from openModLibrary()");
      if (signal.aborted) return;
      align();
      await dialog.open();
    },
    dispose() {
      if (signal.aborted) return;
      listening.abort();
      resizes.disconnect();
      unbind();
      unsubscribe?.();
      tip.hide();
      stage.dispose();
    },
  };
}

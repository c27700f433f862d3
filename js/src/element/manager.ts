import type { Languages } from "../mods/languages.js";
import type { ModChange, ModEntry, ModLibrary, ModSource, Plan } from "../mods/types.js";
import { Browse } from "./browse.js";
import { button, make, messageOf, save, setChildren, setText } from "./dom.js";
import { acceptDrops, TOO_MANY } from "./drop.js";
import { Question } from "./question.js";
import { type Place, Row, type RowActions } from "./row.js";
import { Suspensions } from "./suspensions.js";
import { failureOf, Teller } from "./telling.js";
import { WORDS } from "./words.js";

const USAGE_EVERY_MS = 1000;
/** A shorter list needs no search. */
const SEARCH_FROM = 9;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** All that the element shows of one library. */
export class Manager {
  readonly element = make("div", { part: "manager" });
  readonly #add = this.#picker("add", WORDS.add, { multiple: "", accept: ".zip,.json,.cfg" });
  readonly #storage = make("p", { part: "note storage" });
  readonly #pending = make("p", { part: "note pending", role: "status" });
  readonly #status = make("p", { part: "status", role: "status" });
  readonly #error = make("p", { part: "note error", role: "alert" });
  readonly #search = make("input", { type: "search", part: "input search", placeholder: WORDS.search });
  readonly #list = make("ul", { part: "list", role: "list", "aria-label": WORDS.mods });
  readonly #empty = make("p", { part: "empty" });
  readonly #own = make("div");
  readonly #ownTab = button("tab own-tab", WORDS.yours, () => this.#showBrowse(false));
  readonly #browseTab = button("tab browse-tab", WORDS.browse, () => {
    this.#showBrowse(true);
    this.#browse?.load();
  });
  readonly #browse: Browse | undefined;
  readonly #question = new Question();
  readonly #suspensions: Suspensions;
  readonly #library: ModLibrary;
  readonly #locale: () => Languages;
  #rows = new Map<string, Row>();
  /** `setSettings` replaces all of a mod's values, so each change must start from what the last one left. */
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** Where the last change was told of. */
  #outcome: HTMLElement = this.#status;
  #stop: (() => void) | undefined;

  constructor(library: ModLibrary, locale: () => Languages) {
    this.#library = library;
    this.#locale = locale;
    const addFolder = this.#picker("add-folder", WORDS.addFolder, { webkitdirectory: "" });
    const hint = make("span", { class: "dim" }, WORDS.dropHere);
    const drop = make("div", { part: "drop" }, this.#add, addFolder, hint);
    const saveGame = button("save-game", WORDS.saveGame, () =>
      save("game.json", "application/json", `${JSON.stringify(library.describe(), null, 2)}\n`),
    );
    const exportMods = button("export", WORDS.exportMods, () =>
      library.export().then(
        (zip) => save("my-mods.zip", "application/zip", zip),
        (error) => this.#tell("", messageOf(error)),
      ),
    );
    this.#suspensions = new Suspensions(library, () => this.#add.focus());
    const notes = [this.#storage, this.#pending, this.#suspensions.element];
    this.#own.append(
      drop,
      ...notes,
      this.#question.element,
      this.#status,
      this.#error,
      this.#search,
      this.#list,
      this.#empty,
      make("p", { part: "profile" }, make("span", { class: "dim" }, WORDS.forFriends), exportMods),
      make("p", { part: "modders" }, make("span", { class: "dim" }, WORDS.forModders), saveGame),
    );
    if (library.index) {
      this.#browse = new Browse(
        library,
        (change, place) => this.#change(change, place),
        () => this.render(),
      );
      this.element.append(make("div", { part: "tabs" }, this.#ownTab, this.#browseTab), this.#browse.element);
    }
    this.element.append(this.#own);
    this.#search.ariaLabel = WORDS.search;
    this.#search.addEventListener("input", () => this.#filter());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#search.value === "") return;
      event.preventDefault();
      this.#clearSearch();
    });
    acceptDrops(this.element, (files) => this.install(files));
  }

  /** Follows the library until `stop`. */
  start(): void {
    this.stop();
    const unsubscribe = this.#library.subscribe(() => this.render());
    const timer = setInterval(() => this.#showUsage(), USAGE_EVERY_MS);
    this.#stop = () => {
      unsubscribe();
      clearInterval(timer);
    };
    this.render();
  }

  stop(): void {
    this.#stop?.();
    this.#stop = undefined;
  }

  render(): void {
    const { entries, pending, storageProblem } = this.#library;
    setText(this.#storage, storageProblem ?? "");
    setText(this.#pending, pending ? `${WORDS.pending}\n${pending.reason}` : "");
    const rows = new Map<string, Row>();
    const teller = this.#teller();
    this.#ownTab.ariaPressed = String(!this.#own.hidden);
    this.#browseTab.ariaPressed = String(this.#own.hidden);
    this.#browse?.render(teller);
    const updates = new Map(
      this.#library.listed?.filter(({ update }) => update).map(({ id, version }) => [id, version]),
    );
    const named = entries.map((entry) => ({ entry, name: teller.name(entry.mod) }));
    for (const { entry } of named.sort((a, b) => byName(a.name, b.name))) {
      let key = keyOf(entry);
      // A game may bundle two versions of a mod.
      while (rows.has(key)) key = `+${key}`;
      const row = this.#rows.get(key) ?? new Row(entry.mod.id, this.#actionsOn(entry));
      row.render(entry, teller);
      row.mark(entry.source === "game" ? null : updates.get(entry.mod.id));
      rows.set(key, row);
    }
    const before = [...this.#rows.values()].map(({ element }) => element);
    const focused = before.findIndex((element) => element.matches(":focus-within"));
    this.#rows = rows;
    const elements = [...rows.values()].map(({ element }) => element);
    setChildren(this.#list, elements);
    this.#filter();
    this.#showUsage();
    if (focused >= 0 && !before[focused].isConnected) this.#focusNear(focused);
  }

  #showBrowse(isShown: boolean): void {
    if (!this.#browse || this.#own.hidden === isShown) return;
    this.#own.hidden = isShown;
    this.#browse.element.hidden = !isShown;
    this.render();
  }

  /** Keeps the keyboard's place when the row that had it is gone. */
  #focusNear(index: number): void {
    const row = this.#list.children[Math.min(index, this.#rows.size - 1)];
    const target = row?.matches("[hidden]") ? null : row?.querySelector<HTMLElement>(".actions > :not([hidden])");
    (target ?? this.#add).focus();
  }

  #filter(): void {
    const words = this.#search.value.trim().toLowerCase();
    const rows = [...this.#rows.values()];
    for (const row of rows) row.filter(words);
    this.#search.hidden = rows.length < SEARCH_FROM && words === "";
    this.#list.hidden = rows.every(({ element }) => element.hidden);
    const none = rows.length === 0 ? WORDS.noMods : WORDS.noMatch;
    setText(this.#empty, this.#list.hidden ? none : "");
  }

  #clearSearch(): void {
    this.#search.value = "";
    this.#filter();
  }

  #showUsage(): void {
    this.#suspensions.render(this.#teller());
  }

  #teller(): Teller {
    return new Teller(this.#library.entries, this.#locale());
  }

  #picker(part: string, label: string, attributes: Record<string, string>): HTMLButtonElement {
    const input = make("input", { type: "file", hidden: "", ...attributes });
    input.addEventListener("change", () => {
      if (input.files?.length) this.install(Promise.resolve([...input.files]));
      // Or the same file could not be picked twice.
      input.value = "";
    });
    this.element.append(input);
    return button(part, label, () => input.click());
  }

  async #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    this.#list.ariaBusy = String(++this.#waiting > 0);
    try {
      return await result;
    } finally {
      this.#list.ariaBusy = String(--this.#waiting > 0);
    }
  }

  /** Says what happened, in place of what was said before, and brings it into view. */
  #tell(words: string, failure: string, { outcome = this.#status, error = this.#error }: Partial<Place> = {}): void {
    for (const old of [this.#outcome, this.#error]) setText(old, "");
    this.#outcome = outcome;
    setText(outcome, words);
    setText(error, failure);
    if (words) outcome.scrollIntoView({ block: "nearest" });
    if (failure) error.scrollIntoView({ block: "nearest" });
  }

  /** Plans a change, asks if it would cost the player something, makes it, and says what it did. */
  async #change(asked: ModChange | Promise<ModChange>, place: Place): Promise<void> {
    const { question, control } = place;
    const library = this.#library;
    const isInstall = asked instanceof Promise;
    const download = "download" in asked ? asked : undefined;
    const subject = isInstall || download ? undefined : (Object.values(asked)[0] as string);
    const nothing = isInstall || download ? WORDS.notInstalled : WORDS.notChanged;
    const apply = async (plan: Plan) => {
      const done = await library.apply(plan);
      const teller = this.#teller();
      if (isInstall) this.#clearSearch();
      this.#tell(teller.outcome(done, subject), teller.failures(done), place);
    };
    try {
      // A download holds up no other change.
      if (download) this.#tell("", "", place);
      const fetched = download && (await library.plan(download));
      const held = await this.#inTurn(async () => {
        this.#tell(isInstall ? WORDS.installing : "", "");
        this.#status.part.toggle("busy", isInstall);
        const plan = fetched ?? (await library.plan(await asked));
        download?.signal?.throwIfAborted();
        const words = this.#teller().question(plan, subject);
        if (!words) return apply(plan);
        this.#tell("", "");
        return { plan, answer: question.ask(words, WORDS.goOn, WORDS.cancel, control) };
      }).finally(() => this.#status.part.remove("busy"));
      // The player may take their time, and make other changes meanwhile.
      if (held && (await held.answer)) await this.#inTurn(() => apply(held.plan));
      else if (held && (isInstall || download)) this.#tell(nothing, "", place);
    } catch (error) {
      if (download?.signal?.aborted) this.#tell(nothing, "", place);
      else this.#tell("", `${nothing} ${failureOf(error)}`, place);
    }
  }

  install(files: Promise<ModSource>): void {
    this.#showBrowse(false);
    const change = files.then(
      (install) => ({ install }),
      (error) => Promise.reject(error?.name === TOO_MANY ? new Error(WORDS.tooManyFiles) : error),
    );
    // Its failure is shown when its turn comes.
    change.catch(() => {});
    this.#change(change, { question: this.#question, control: this.#add });
  }

  #actionsOn(first: ModEntry): RowActions {
    const [library, { id }] = [this.#library, first.mod];
    const save: RowActions["save"] = (edit) =>
      this.#inTurn(async () => {
        const entry = library.entries.find((one) => keyOf(one) === keyOf(first));
        const settings = entry && edit(entry);
        if (settings) await library.setSettings(id, settings);
      });
    return {
      change: (change, place) => this.#change(change, place),
      update: () => {
        this.#showBrowse(true);
        this.#browse?.download(id);
      },
      reset: () => save(() => ({})).catch((error) => this.#tell("", `${WORDS.notChanged} ${messageOf(error)}`)),
      save,
    };
  }
}

const keyOf = ({ source, mod }: ModEntry): string => `${source} ${mod.id}`;

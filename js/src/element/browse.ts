// The mods of the game's index.
import type { Listing, ModChange, ModLibrary } from "../mods/types.js";
import { button, make, setChildren, setText } from "./dom.js";
import { Homepage } from "./homepage.js";
import { drawIcon } from "./icon.js";
import { Question } from "./question.js";
import type { Place } from "./row.js";
import { failureOf, type Teller } from "./telling.js";
import { WORDS } from "./words.js";

/** Only so many rows are made at a time, however long the index is. */
const PAGE = 30;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

type Change = (change: ModChange, place: Place) => Promise<void>;

class Offer {
  readonly element = make("li", { part: "listing" });
  readonly #icon = make("div", { part: "icon", "aria-hidden": "true" });
  readonly #name = make("bdi", { part: "name" });
  readonly #description = make("p", { part: "description", dir: "auto" });
  readonly #state = make("span", { part: "state", class: "dim" });
  readonly #get = button("download", "", () => this.#onPress());
  readonly #progress = make("progress", { part: "progress", hidden: "", "aria-label": WORDS.downloading });
  readonly #place = {
    question: new Question(),
    control: this.#get,
    outcome: make("p", { part: "outcome", role: "status" }),
    error: make("p", { part: "note error", role: "alert" }),
  };
  readonly #change: Change;
  #shown: [Listing, Teller];
  #download: AbortController | undefined;

  constructor(listing: Listing, teller: Teller, library: ModLibrary, change: Change) {
    this.#change = change;
    this.#shown = [listing, teller];
    const { version, authors, size, homepage } = listing;
    const name = teller.translate(listing, listing.name);
    const link = new Homepage();
    link.render(homepage);
    const title = make("p", { class: "title" }, this.#name, " ", make("span", { part: "version" }, version ?? ""));
    const facts = [...(authors.length > 0 ? [WORDS.by(authors)] : []), WORDS.size(Math.ceil(size / 1000))].join(" · ");
    const about = make(
      "div",
      { class: "about" },
      title,
      make("p", { part: "authors" }, facts),
      this.#description,
      link.element,
    );
    const actions = make("div", { class: "actions" }, this.#state, this.#progress, this.#get);
    const head = make("div", { class: "head" }, make("div", { class: "summary" }, this.#icon, about), actions);
    this.element.append(head, this.#place.question.element, this.#place.outcome, this.#place.error);
    this.#icon.append(make("span", {}, [...name][0]?.toUpperCase() ?? ""));
    library.iconOf(listing).then(async (asset) => {
      const canvas = asset && (await drawIcon(asset));
      if (canvas) this.#icon.replaceChildren(canvas);
    }, console.error);
  }

  render(listing: Listing, teller: Teller): void {
    this.#shown = [listing, teller];
    const { installed, update, description } = listing;
    const name = teller.translate(listing, listing.name);
    setText(this.#name, name);
    setText(this.#description, teller.translate(listing, description ?? ""));
    setText(this.#state, installed !== null && update ? WORDS.youHave(installed) : "");
    const isHad = installed !== null && !update;
    const usual = isHad ? WORDS.isInstalled : update ? WORDS.update : WORDS.install;
    const label = this.#download ? WORDS.cancel : usual;
    setText(this.#get, label);
    this.#get.ariaLabel = `${label}: ${name}`;
    // Not `disabled`, which would drop the keyboard's place.
    this.#get.ariaDisabled = String(isHad && !this.#download);
    this.#progress.hidden = !this.#download;
    this.element.part.toggle("outdated", update);
  }

  async #onPress(): Promise<void> {
    if (this.#download) {
      this.#download.abort();
      this.#place.question.answer(false);
    }
    if (this.#download || this.#get.ariaDisabled === "true") return;
    this.#download = new AbortController();
    this.#progress.removeAttribute("value");
    this.render(...this.#shown);
    const onProgress = (value: number, max: number) => void Object.assign(this.#progress, { max, value });
    await this.#change({ download: this.#shown[0].id, signal: this.#download.signal, onProgress }, this.#place);
    this.#download = undefined;
    this.render(...this.#shown);
  }
}

export class Browse {
  readonly element = make("div", { part: "browse", hidden: "" });
  readonly #search = make("input", { type: "search", part: "input browse-search", placeholder: WORDS.search });
  readonly #status = make("p", { part: "browse-status", role: "status" });
  readonly #error = make("p", { part: "note browse-error", role: "alert" });
  readonly #retry = button("retry", WORDS.retry, () => this.load());
  readonly #list = make("ul", { part: "listings", role: "list", "aria-label": WORDS.browse });
  readonly #more = button("more", WORDS.more, () => this.#showMore());
  readonly #offers = new Map<string, Offer>();
  readonly #library: ModLibrary;
  readonly #change: Change;
  readonly #onLoad: () => void;

  #isLoading = false;
  #teller: Teller | undefined;
  #sorted: { listing: Listing; text: string }[] = [];
  /** Mods stay at the top once they are updated, or a row would leave from under the pointer. */
  readonly #outdated = new Set<string>();
  #count = PAGE;

  constructor(library: ModLibrary, change: Change, onLoad: () => void) {
    [this.#library, this.#change, this.#onLoad] = [library, change, onLoad];
    this.#search.ariaLabel = WORDS.search;
    this.#search.addEventListener("input", () => {
      this.#count = PAGE;
      this.#filter();
    });
    this.element.append(this.#search, this.#error, this.#retry, this.#status, this.#list, this.#more);
  }

  async load(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    if (this.#retry.matches(":focus")) this.#search.focus();
    setText(this.#error, "");
    this.#filter();
    await this.#library.browse().catch((error) => setText(this.#error, failureOf(error)));
    this.#isLoading = false;
    this.#onLoad();
  }

  render(teller: Teller): void {
    this.#teller = teller;
    if (this.element.hidden) return;
    const named = (this.#library.listed ?? []).map((listing) => {
      if (listing.update) this.#outdated.add(listing.id);
      const [name, description] = [listing.name, listing.description ?? ""].map((text) =>
        teller.translate(listing, text),
      );
      const text = [name, description, listing.id, listing.name, ...listing.authors].join("\n").toLowerCase();
      return { listing, name, text, rank: this.#outdated.has(listing.id) ? 0 : 1 };
    });
    this.#sorted = named.sort((a, b) => a.rank - b.rank || byName(a.name, b.name));
    this.#filter();
  }

  /** Brings up a mod's row, which shows the progress, and starts its download. */
  download(id: string): void {
    this.#search.value = "";
    const at = this.#sorted.findIndex(({ listing }) => listing.id === id);
    this.#count = Math.max(this.#count, at + 1);
    this.#filter();
    const control = this.#list.children[at]?.querySelector<HTMLElement>("[part~=download]");
    control?.focus();
    control?.click();
  }

  #showMore(): void {
    const first = this.#count;
    this.#count += PAGE;
    this.#filter();
    this.#list.children[first]?.querySelector<HTMLElement>("[part~=download]")?.focus();
  }

  #filter(): void {
    const teller = this.#teller;
    if (!teller) return;
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const found = this.#sorted.filter(({ text }) => words.every((word) => text.includes(word)));
    const rows = found.slice(0, this.#count).map(({ listing }) => {
      const key = `${listing.hash} ${listing.id}`;
      const offer = this.#offers.get(key) ?? new Offer(listing, teller, this.#library, this.#change);
      this.#offers.set(key, offer);
      offer.render(listing, teller);
      return offer.element;
    });
    setChildren(this.#list, rows);
    this.#more.hidden = found.length <= this.#count;
    this.#retry.hidden = this.#error.textContent === "";
    const none = this.#sorted.length > 0 ? WORDS.noMatch : WORDS.noneListed;
    const told = found.length === 0 && this.#retry.hidden ? none : "";
    setText(this.#status, this.#isLoading && this.#sorted.length === 0 ? WORDS.loading : told);
  }
}

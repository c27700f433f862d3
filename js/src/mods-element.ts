// `<hitwire-mods>`, the players' mod manager. Importing it touches no DOM.
import type { Words } from "./element/english.js";
import { keepPressesIn, releaseFocusOutside } from "./element/input.js";
import { Manager } from "./element/manager.js";
import { STYLES } from "./element/styles.js";
import { speak, TRANSLATIONS } from "./element/words.js";
import type { ModLibrary, ModSource } from "./mods/types.js";

export { formatNumber, parseNumber, sliderOf } from "./element/numbers.js";

export type { Words };

export interface ModsElement extends HTMLElement {
  /** The mods that it manages. It may be set before the element is defined. */
  library: ModLibrary | null | undefined;
  /** The language of its own words and of mods' texts, such as `"pt-BR"`. By default, the browser's. */
  get locale(): string;
  set locale(locale: string | null | undefined);
  /** Installs as if the player had dropped this on it, with its questions and messages. */
  install(source: ModSource | Promise<ModSource>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "hitwire-mods": ModsElement;
  }
}

/** A sheet belongs to the window that made it, and an element that moves to another loses it. */
function sheetsFor({ defaultView }: Document): CSSStyleSheet[] {
  if (!defaultView) return [];
  const sheet = new defaultView.CSSStyleSheet();
  sheet.replaceSync(STYLES);
  return [sheet];
}

function createClass(): CustomElementConstructor {
  return class extends HTMLElement implements ModsElement {
    static observedAttributes = ["locale"];
    readonly #root = this.attachShadow({ mode: "open" });
    #library: ModLibrary | null = null;
    #locale: string | null | undefined;
    #spoken = "";
    #manager: Manager | undefined;
    #connection: AbortController | undefined;

    constructor() {
      super();
      keepPressesIn(this.#root);
      // What was set before the element was defined hides the accessors.
      for (const key of ["locale", "library"]) {
        if (!Object.hasOwn(this, key)) continue;
        const value = Reflect.get(this, key);
        Reflect.deleteProperty(this, key);
        Reflect.set(this, key, value);
      }
    }

    get library(): ModLibrary | null {
      return this.#library;
    }

    set library(library: ModLibrary | null | undefined) {
      if (library != null && typeof library.setSettings !== "function")
        throw new TypeError(`library is ${library}, but must be null or the result of await openModLibrary().`);
      if ((library ?? null) === this.#library) return;
      this.#library = library ?? null;
      this.#build();
    }

    #build(): void {
      const library = this.#library;
      this.#manager?.stop();
      this.#spoken = speak(this.#locale || navigator.languages);
      this.#manager = library ? new Manager(library, () => this.#locale || navigator.languages) : undefined;
      this.#root.replaceChildren(...(this.#manager ? [this.#manager.element] : []));
      if (this.isConnected) this.#manager?.start();
    }

    get locale(): string {
      return this.#locale || navigator.language;
    }

    set locale(locale: string | null | undefined) {
      if (locale != null && typeof locale !== "string")
        throw new TypeError(`locale is ${locale}, but must be null or text such as "pt-BR".`);
      this.#locale = locale;
      if (speak(locale || navigator.languages) === this.#spoken) this.#manager?.render();
      else this.#build();
    }

    install(source: ModSource | Promise<ModSource>): void {
      this.#manager?.install(Promise.resolve(source));
    }

    attributeChangedCallback(_name: string, _old: string | null, locale: string | null): void {
      this.locale = locale;
    }

    connectedCallback(): void {
      this.#root.adoptedStyleSheets = sheetsFor(this.ownerDocument);
      this.#connection = new AbortController();
      releaseFocusOutside(this.#root, this.#connection.signal);
      this.#manager?.start();
    }

    disconnectedCallback(): void {
      this.#connection?.abort();
      this.#manager?.stop();
    }
  };
}

/**
 * Defines `<hitwire-mods>`. It is safe to repeat, and does nothing where there is no DOM, as on a server.
 * `words` adds to the manager's own, by language tag.
 */
export function defineModsElement({ words = {} }: { words?: Readonly<Record<string, Partial<Words>>> } = {}): void {
  for (const [tag, table] of Object.entries(words)) TRANSLATIONS[tag] = { ...TRANSLATIONS[tag], ...table };
  if (typeof customElements === "undefined" || customElements.get("hitwire-mods")) return;
  customElements.define("hitwire-mods", createClass());
}

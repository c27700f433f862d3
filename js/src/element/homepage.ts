import { make, setText } from "./dom.js";
import { WORDS } from "./words.js";

/** A link to a mod's own page. It names the site that it leads to, which learns nothing of the game's page. */
export class Homepage {
  readonly element = make("a", { part: "homepage", target: "_blank", rel: "noopener noreferrer nofollow ugc" });

  /** The library gives only `https` addresses. */
  render(homepage: string | null): void {
    this.element.hidden = !homepage;
    if (!homepage) return;
    this.element.href = homepage;
    setText(this.element, WORDS.homepage(this.element.hostname));
  }
}

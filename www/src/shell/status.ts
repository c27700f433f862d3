// The line under the stage: how the fight stands, and the events that have no directive to show them.
import type { Id } from "hitwire";
import type { Session } from "../types.ts";
import { element, setText } from "./dom.ts";

const NEWS_FRAMES = 240;
const REFUSALS: Record<string, string> = {
  uncontrolled: "Too late in this battle to give orders",
  dead: "The dead take no orders",
};

export function mountStatus(container: HTMLElement, session: Session): void {
  const news = element("output");
  const standing = element("span");
  container.append(news, standing);
  let newsFrame = -Infinity;
  let unbind = () => {};

  const nameOf = (id: Id) => session.view.entities.get(id)?.name ?? String(id);

  function tell(text: string): void {
    setText(news, newsFrame === session.frame && news.textContent ? `${news.textContent} · ${text}` : text);
    newsFrame = session.frame;
  }

  function show(): void {
    if (session.frame < newsFrame || session.frame > newsFrame + NEWS_FRAMES) setText(news, "");
    if (session.paused || session.frame % 6 === 0) setText(standing, session.status);
  }

  function follow(): void {
    unbind();
    setText(news, "");
    unbind = session.view.bind({
      events: {
        itemDestroyed: (_, { item }) => tell(`The ${item} is destroyed`),
        shapeChangeRefused: (_, { reason }) => tell(REFUSALS[reason] ?? `The order is refused: ${reason}`),
        vanished: (_, { entity }) => tell(`${nameOf(entity)} vanishes`),
      },
    });
    show();
  }

  session.on("scene", follow);
  for (const event of ["frame", "seek", "state"] as const) session.on(event, show);
  follow();
}

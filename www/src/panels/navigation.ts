// The address says which fight is open, so that Back, Forward and a reload work.
import { resolve } from "../resolve.ts";
import { attempt } from "./news.ts";
import { PREFIX, setupOf } from "./share/link.ts";
import { messagesOf, refusal } from "./text.ts";
import type { Workshop } from "./workshop.ts";

async function openLink(workshop: Workshop): Promise<void> {
  const { scenes } = workshop.session;
  try {
    const { scene, ...guest } = await setupOf(location.hash);
    if (!scenes.some(({ id }) => id === scene))
      throw refusal(`Its scene ${JSON.stringify(scene.slice(0, 40))} is not one of this page's.`);
    await workshop.enter(scene, guest);
    const clashes = workshop.base.mods.filter(({ id }) => workshop.isOwn(id) && workshop.isPassedOver(id));
    const notes = clashes.map(
      ({ name }) => `It runs its own ${name}, in place of your mod with that id. Yours is kept.`,
    );
    workshop.tell({ tone: notes.length > 0 ? "warn" : "good", lines: ["Opened a shared fight.", ...notes] });
  } catch (error) {
    const lines = ["The link could not be opened, so this is the default scene.", ...messagesOf(error)];
    await workshop.enter(scenes[0].id);
    workshop.tell({ tone: "bad", lines });
  }
}

const askedScene = (): string => new URLSearchParams(location.search).get("scene") ?? "";
const pushScene = (id: string): void => history.pushState(null, "", `?scene=${id}`);

/** Opens the address's fight, now and whenever it changes. */
export function navigate(workshop: Workshop): Promise<void> {
  const { session } = workshop;
  function open(): Promise<void> {
    workshop.tell(null);
    // A link may be cut even within its prefix.
    if (location.hash.length > 1 && PREFIX.startsWith(location.hash.slice(0, PREFIX.length))) return openLink(workshop);
    return workshop.enter(askedScene());
  }
  session.keeper = {
    visit(sceneId) {
      if (sceneId === session.scene.id) return;
      pushScene(sceneId);
      session.paused = false;
      void open();
    },
    tune: (config, isOriginal) => attempt(workshop, () => workshop.setOriginals(isOriginal, resolve(config).config)),
  };
  window.addEventListener("popstate", open);
  // A scene's tab may have been pressed while the panels were loading.
  if (session.scene !== (session.scenes.find(({ id }) => id === askedScene()) ?? session.scenes[0]))
    pushScene(session.scene.id);
  return open();
}

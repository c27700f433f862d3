import { refuse } from "../encode.js";
import type { DirectiveOf, View } from "../view.js";
import type { Context, Frame } from "./art/frame.js";
import { Jukebox } from "./audio/jukebox.js";
import { Mixer } from "./audio/mixer.js";
import { Speaker } from "./audio/speaker.js";
import { Bodies } from "./bodies.js";
import { createHandlers } from "./handlers.js";
import { keep } from "./lasting.js";
import { clamp } from "./maths.js";
import { Media } from "./media.js";
import { checkOptions, millisecondsOf, switchesOf, switchOf } from "./options.js";
import { Overlay } from "./overlay.js";
import { filledOut } from "./own.js";
import { Scene } from "./scene.js";
import { Shots } from "./shots.js";
import { requireSprite, Sprites } from "./sprites.js";
import { Captions } from "./text/captions.js";
import { Clock } from "./timeline.js";
import type { Presenter, PresentOptions } from "./types.js";

type Layer = "under" | "over";

/** Shows and plays what a view hears of, over the game's own picture. */
export function present(view: View, options: PresentOptions): Presenter {
  checkOptions(view, options);
  const { styles = {} } = options;
  const show = switchesOf(options.show);
  const media = new Media(options);
  const clock = new Clock();
  const overlay = new Overlay(options.over);
  const bodies = new Bodies(options, overlay);
  const scene = new Scene(clock, show, styles);
  const sprites = new Sprites(media);
  const shots = new Shots(view, clock, sprites);
  const captions = new Captions(clock, media, styles);
  const mixer = new Mixer(options.audio);
  const speaker = new Speaker(mixer, media, styles);
  const jukebox = new Jukebox(mixer, media, options.onMusic);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Those that the game does not paint itself. */
  const ownLayers = new Set<Layer>(["under", "over"]);
  let [isPaused, isMuted, isDisposed, isAudioDue] = [false, false, false, false];

  const hasSprites = (): boolean => show.sprites && bodies.hasSprites;
  const isEmpty = (): boolean => scene.isEmpty && !hasSprites() && (shots.isEmpty || !show.shots);
  const isSilent = (): boolean => isMuted || isPaused || isDisposed;

  function updateAudio(): void {
    isAudioDue = false;
    if (isSilent() || !show.sound) speaker.hush();
    if (show.sound && !isDisposed) media.prepare();
    jukebox.update(show.music && !isMuted && !isDisposed, isPaused);
  }

  /** A hidden tab does not draw, and its music must still end. */
  function updateAudioSoon(): void {
    if (!isAudioDue) queueMicrotask(updateAudio);
    isAudioDue = true;
  }

  function panOf({ entity, position }: DirectiveOf<"sound">): number {
    const anchor = position ?? bodies.find(entity);
    const place = anchor && bodies.place(anchor);
    return place && overlay.width > 0 ? clamp((2 * place.x) / overlay.width - 1, -1, 1) * 0.7 : 0;
  }

  function frameOf(context: Context, coversBodies: boolean): Frame {
    const { width, height } = overlay;
    return { context, bodies, media, width, height, nowMs: clock.nowMs, calm: reducedMotion.matches, coversBodies };
  }

  /** The context's canvas fills `over`. Whatever state the game has left it in is put back. */
  function paintLayer(frame: Frame, layer: Layer): void {
    const { context, width, height } = frame;
    if (isEmpty() || width === 0 || height === 0) return;
    context.save();
    try {
      context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
      context.setLineDash([]);
      Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "source-over", shadowColor: "#0000" });
      context.lineCap = context.lineJoin = "round";
      if (layer === "over" && hasSprites()) sprites.drawOnBodies(frame);
      if (show.shots) shots.draw(frame, layer);
      if (layer === "under") scene.drawUnder(frame);
      else scene.drawOver(frame);
    } finally {
      context.restore();
    }
  }

  const handlers = createHandlers({
    ...{ view, bodies, scene, captions, media, show, styles },
    sound: (_, sound) => show.sound && !isSilent() && speaker.play(sound, panOf(sound)),
    shot: (centre, shot) => shots.add(centre, shot),
    music: (_, music, elapsedMs) => keep(jukebox.tracks, music, elapsedMs, updateAudioSoon),
  });
  overlay.append(captions.roots);
  overlay.align();
  const unbind = view.bind(handlers);
  if (show.sound) media.prepare();

  return {
    draw(dtMs) {
      const stepMs = millisecondsOf("dtMs", dtMs);
      if (isDisposed) return;
      if (!isPaused) {
        clock.advance(stepMs);
        for (const lasting of [...scene.auras(), ...jukebox.tracks]) lasting.ageMs += stepMs;
      }
      shots.advance(isPaused ? 0 : stepMs);
      speaker.nextFrame();
      overlay.align();
      bodies.follow();
      const frame = frameOf(overlay.clear(ownLayers.size > 0 && !isEmpty()), true);
      for (const layer of ownLayers) paintLayer(frame, layer);
      captions.show(frame, show);
      updateAudio();
    },
    paint(context, layer) {
      if (typeof context?.setLineDash !== "function") throw refuse("context", context, "a canvas's 2D context");
      if (layer !== "under" && layer !== "over") throw refuse("layer", layer, '"under" or "over"');
      if (isDisposed) return;
      if (ownLayers.delete(layer)) overlay.clear(false);
      paintLayer(frameOf(context, layer === "over"), layer);
    },
    drawSprite(context, key, x, y, radius, angle = 0) {
      requireSprite(context, key, { x, y, radius, angle });
      return key != null && !isDisposed && sprites.draw(context, key, x, y, radius, angle, clock.nowMs);
    },
    play(own) {
      const directive = filledOut(own, view.timeMs);
      if (!isDisposed) handlers[directive.type]?.(null, directive as never);
    },
    seek(timeMs) {
      clock.seek(millisecondsOf("timeMs", timeMs));
      for (const lasting of [...scene.auras(), ...jukebox.tracks]) {
        lasting.ageMs = Math.max(0, view.timeMs - lasting.directive.startedMs);
      }
      shots.jump();
      captions.forgetWaiting();
      speaker.hush();
      jukebox.hush();
    },
    get timeMs() {
      return clock.nowMs;
    },
    show,
    get mods() {
      return media.mods;
    },
    set mods(mods) {
      media.mods = mods;
      // The music that is playing may now have a file.
      jukebox.hush();
    },
    get locale() {
      return media.locale;
    },
    set locale(locale) {
      media.locale = locale;
    },
    get paused() {
      return isPaused;
    },
    set paused(paused) {
      isPaused = switchOf("paused", paused);
      updateAudio();
    },
    get muted() {
      return isMuted;
    },
    set muted(muted) {
      isMuted = switchOf("muted", muted);
      updateAudio();
    },
    get volume() {
      return mixer.volume;
    },
    set volume(volume) {
      if (!(typeof volume === "number" && volume >= 0 && volume <= 1)) throw refuse("volume", volume, "from 0 to 1");
      mixer.volume = volume;
    },
    dispose() {
      if (isDisposed) return;
      isDisposed = true;
      unbind();
      overlay.dispose();
      mixer.dispose();
      media.dispose();
      updateAudio();
    },
  };
}

// The sounds, by key, made from formulas and played from a place in the scene.
import { type AudioListener, type Object3D, PositionalAudio, type Scene, type Vector3 } from "three";

const tone = (hertz: number, time: number) => Math.sin(2 * Math.PI * hertz * time);
const noise = () => Math.random() * 2 - 1;
const notes = [220, 277, 330, 440, 247, 311, 370, 494];

/** Each is its length in seconds, and its wave. */
const recipes: Record<string, [number, (time: number) => number]> = {
  hit: [0.15, (time) => (tone(170, time) + noise()) * 0.4 * Math.exp(-30 * time)],
  black_flash: [0.7, (time) => (tone(110 - 55 * time, time) + noise()) * 0.5 * Math.exp(-7 * time)],
  stomp: [0.5, (time) => tone(75 - 40 * time, time) * Math.exp(-9 * time)],
  digivolution_theme: [
    2,
    (time) => 0.4 * tone(notes[Math.floor(time * 4)] ?? 0, time) * Math.sqrt(Math.abs(tone(2, time))),
  ],
};

export function createSounds(scene: Scene, listener: AudioListener) {
  const { context } = listener;
  const buffers = new Map<string, AudioBuffer>();
  for (const [key, [seconds, wave]] of Object.entries(recipes)) {
    const buffer = context.createBuffer(1, seconds * context.sampleRate, context.sampleRate);
    buffer.getChannelData(0).set(Array.from({ length: buffer.length }, (_, index) => wave(index / context.sampleRate)));
    buffers.set(key, buffer);
  }

  /** Nothing, for a key that has no sound here. */
  function voice(parent: Object3D, key: string, volume: number): PositionalAudio | undefined {
    const buffer = buffers.get(key);
    if (!buffer) return undefined;
    const audio = new PositionalAudio(listener).setBuffer(buffer).setRefDistance(4);
    audio.name = key;
    audio.gain.gain.value = volume;
    parent.add(audio);
    return audio;
  }

  function release(audio: PositionalAudio): void {
    audio.removeFromParent();
    audio.gain.disconnect();
  }

  return {
    /** Plays at a point, not on an actor, so that a killing blow rings on after its target has gone. */
    play(at: Vector3, key: string, volume: number): void {
      const audio = voice(scene, key, volume);
      if (!audio) return;
      audio.position.copy(at);
      audio.onEnded = () => release(audio);
      audio.play();
    },

    /** Follows `holder` until the function that it returns is called. */
    loop(holder: Object3D, key: string, volume: number, elapsedSeconds: number): () => void {
      const audio = voice(holder, key, volume);
      if (!audio?.buffer) return () => {};
      audio.offset = elapsedSeconds % audio.buffer.duration;
      audio.setLoop(true);
      audio.play();
      return () => {
        audio.stop();
        release(audio);
      };
    },
  };
}

export type Sounds = ReturnType<typeof createSounds>;

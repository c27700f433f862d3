// Bounds a sound before it is decoded. A header's duration can lie, so this counts packets, and copies out those that
// it counted. It is large, so it is a file of its own that is imported only once there is a sound.
import {
  type AudioCodec,
  BufferSource,
  BufferTarget,
  EncodedAudioPacketSource,
  type EncodedPacket,
  EncodedPacketSink,
  Input,
  type InputAudioTrack,
  MP3,
  Mp3OutputFormat,
  OGG,
  OggOutputFormat,
  Output,
  WAVE,
  WavOutputFormat,
} from "mediabunny";

/** 115 MB of samples, at 48 kHz in stereo. */
const MAX_SECONDS = 300;
const MAX_CHANNELS = 8;
const [MIN_RATE, MAX_RATE] = [3000, 192_000];
/** What Opus has in that time, at its shortest packets. */
const MAX_PACKETS = MAX_SECONDS * 400;
const PACKETS_BETWEEN_RESTS = 2048;
const [OGG_MARK, OGG_HEADER_BYTES] = [0x4f676753, 27];
/** Those that every browser decodes. */
const PCM: readonly AudioCodec[] = ["pcm-u8", "pcm-s16", "pcm-s24", "pcm-s32", "pcm-f32", "ulaw", "alaw"];

const UNPLAYABLE =
  "The sound is damaged, or of a kind that browsers cannot play, such as ADPCM, 64-bit WAV or FLAC; " +
  "save it again as MP3, Ogg Vorbis, Opus or 16-bit WAV.";

interface Counted {
  readonly track: InputAudioTrack;
  readonly codec: AudioCodec;
  readonly packets: readonly EncodedPacket[];
}

function formatOf(codec: AudioCodec | null): Mp3OutputFormat | OggOutputFormat | WavOutputFormat | undefined {
  if (codec === "vorbis" || codec === "opus") return new OggOutputFormat();
  if (codec === "mp3") return new Mp3OutputFormat();
  return codec && PCM.includes(codec) ? new WavOutputFormat() : undefined;
}

/** Lets the game draw a frame. */
const rest = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function count(bytes: Uint8Array): Promise<Counted | string> {
  /*! Bundles mediabunny, Copyright (c) Vanilagy and contributors (MPL-2.0). See hitwire's dist/NOTICES.md. */
  const [track] = await new Input({ source: new BufferSource(bytes), formats: [WAVE, OGG, MP3] }).getAudioTracks();
  const codec = await track?.getCodec();
  if (!codec || !formatOf(codec)) return UNPLAYABLE;
  const [channels, rate] = [await track.getNumberOfChannels(), await track.getSampleRate()];
  if (channels > MAX_CHANNELS) return `The sound has ${channels} channels; save it in stereo.`;
  if (rate < MIN_RATE || rate > MAX_RATE) return `The sound has a sample rate of ${rate} Hz; save it at 44,100 Hz.`;
  // A browser resamples it to 48 kHz or so, however low its own rate is.
  const most = Math.floor(MAX_SECONDS / Math.max(1, (channels / 2) * Math.max(1, rate / 48_000)));
  const sink = new EncodedPacketSink(track);
  const packets: EncodedPacket[] = [];
  let [seconds, seen] = [0, 0];
  for (let packet = await sink.getFirstPacket(); packet; packet = await sink.getNextPacket(packet)) {
    seconds += packet.duration;
    // An encoder pads a sound a little.
    if (seconds > most + 0.5 || ++seen > MAX_PACKETS)
      return `The sound lasts over ${most} seconds; shorten it${most < MAX_SECONDS ? ", or save it in stereo at 44,100 Hz" : ""}.`;
    // A Vorbis header amid the sound would give the decoder other channels and lengths than were counted.
    if (packet.duration > 0 && !(codec === "vorbis" && packet.data[0] & 1)) packets.push(packet);
    if (seen % PACKETS_BETWEEN_RESTS === 0) await rest();
  }
  // Layers 1 and 2, which Chromium lacks, have the same frames.
  if (codec === "mp3" && packets.some(({ data }) => (data[1] & 6) !== 2)) return UNPLAYABLE;
  return packets.length > 0 ? { track, codec, packets } : "The sound is empty; save it again.";
}

/** Why a sound cannot be played, if it cannot. */
export async function faultOfSound(bytes: Uint8Array): Promise<string | undefined> {
  const counted = await count(bytes).catch(() => UNPLAYABLE);
  return typeof counted === "string" ? counted : undefined;
}

/** Where an Ogg says that it ends, in seconds, which is within its last packet. A seamless loop turns there. */
async function endOf(bytes: Uint8Array, { track, codec, packets }: Counted): Promise<number> {
  if (codec !== "vorbis" && codec !== "opus") return 0;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let page = bytes.length - OGG_HEADER_BYTES;
  while (page > 0 && view.getUint32(page) !== OGG_MARK) page--;
  const leadIn = codec === "opus" ? Math.min(0, packets[0].timestamp) : 0;
  return view.getUint32(page + 6, true) / (await track.getSampleRate()) + leadIn;
}

/** A new file of a sound's first `seconds`, which is safe to decode. It rejects if the sound has a fault. */
export async function excerpt(bytes: Uint8Array, seconds: number): Promise<{ file: ArrayBuffer; end: number }> {
  const counted = await count(bytes);
  if (typeof counted === "string") throw new RangeError(counted);
  const { track, codec, packets } = counted;
  const [source, target] = [new EncodedAudioPacketSource(codec), new BufferTarget()];
  const output = new Output({ format: formatOf(codec) as OggOutputFormat, target });
  output.addAudioTrack(source);
  await output.start();
  const decoderConfig = (await track.getDecoderConfig()) as AudioDecoderConfig;
  // An encoder's lead-in comes before zero. A later start would have the decoder add silence.
  let timestamp = Math.min(0, packets[0].timestamp);
  let left = seconds;
  for (const [index, packet] of packets.entries()) {
    if (left <= 0) break;
    await source.add(packet.clone({ timestamp }), index === 0 ? { decoderConfig } : undefined);
    timestamp += packet.duration;
    left -= packet.duration;
    if ((index + 1) % PACKETS_BETWEEN_RESTS === 0) await rest();
  }
  await output.finalize();
  return { file: target.buffer as ArrayBuffer, end: await endOf(bytes, counted) };
}

// Stands in for TextEncoder and TextDecoder, as Jest's jsdom hides Node's.
const host = globalThis as Partial<Pick<typeof globalThis, "Buffer" | "TextEncoder" | "TextDecoder">>;

class BufferEncoder {
  encode(text: string): Uint8Array | undefined {
    return host.Buffer?.from(text, "utf8");
  }
}

class BufferDecoder {
  constructor(
    readonly encoding = "utf-8",
    readonly options: { readonly ignoreBOM?: boolean } = {},
  ) {}

  decode(bytes: Uint8Array = new Uint8Array()): string | undefined {
    const buffer = host.Buffer?.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const ordered =
      this.encoding === "utf-16be" ? host.Buffer?.from(bytes.subarray(0, bytes.length & ~1)).swap16() : buffer;
    const text = ordered?.toString(this.encoding === "utf-8" ? "utf8" : "utf16le");
    return this.options.ignoreBOM ? text : text?.replace(/^\uFEFF/, "");
  }
}

const Encoder: unknown = /* @__PURE__ */ (() => host.TextEncoder ?? BufferEncoder)();
const Decoder: unknown = /* @__PURE__ */ (() => host.TextDecoder ?? BufferDecoder)();

export { Decoder as TextDecoder, Encoder as TextEncoder };

// Stands in for TextEncoder and TextDecoder in the bindings, as Jest's jsdom hides Node's.
const host = globalThis as Partial<Pick<typeof globalThis, "Buffer" | "TextEncoder" | "TextDecoder">>;

class BufferEncoder {
  encode(text: string): Uint8Array | undefined {
    return host.Buffer?.from(text, "utf8");
  }
}

class BufferDecoder {
  decode(bytes: Uint8Array = new Uint8Array()): string | undefined {
    return host.Buffer?.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf8");
  }
}

const Encoder: unknown = /* @__PURE__ */ (() => host.TextEncoder ?? BufferEncoder)();
const Decoder: unknown = /* @__PURE__ */ (() => host.TextDecoder ?? BufferDecoder)();

export { Decoder as TextDecoder, Encoder as TextEncoder };

import { LIMITS } from '@ringi/core';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const MOST_VALUES = 500_000;
/** Leaves room for the protocol around the deepest data that a room takes. */
const MOST_DEPTH = 2 * LIMITS.jsonDepth;

/** Parsed JSON can take a hundred times the memory of its text, so a request is measured before it is parsed. */
export class JsonGauge {
  #depth = 0;
  #values = 0;
  #inString = false;
  #escaped = false;

  /** Takes the next bytes of the text. Returns the limit that they pass, if any. */
  add(bytes: Uint8Array): string | undefined {
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (this.#escaped) this.#escaped = false;
      else if (byte === QUOTE) this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = byte === BACKSLASH;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.#depth--;
      else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
        if (++this.#values > MOST_VALUES) return `${MOST_VALUES} JSON values`;
        if (byte !== COMMA && ++this.#depth > MOST_DEPTH) return `${LIMITS.jsonDepth} levels of nesting`;
      }
    }
    return undefined;
  }
}

import { Transform } from 'node:stream';
import type { RequestId } from '@modelcontextprotocol/server';
import { JsonGauge } from '../http/json-gauge.ts';

/** As over HTTP, and under the SDK's buffer of 10 MiB. */
const MOST_MIB = 8;
const LINE_FEED = 0x0a;
/** Enough of each end of a request to hold its id. */
const END_BYTES = 512;
const ID = String.raw`"id"\s*:\s*(?:"([^"\\]*)"|(-?\d+))`;
/** Clients put the id before or after `params`, the only object in a request. */
const ID_AT_START = new RegExp(String.raw`^\s*\{[^{]*?${ID}`, 'u');
const ID_AT_END = new RegExp(String.raw`${ID}[^{}]*\}\s*$`, 'u');

/** One request, as it arrives. */
class Line {
  /** The limit that it has passed. */
  excess: string | undefined;
  readonly #gauge = new JsonGauge();
  #length = 0;
  #start = '';
  #end = '';

  add(part: Buffer): void {
    if (this.#length < END_BYTES) this.#start += part.toString('utf8', 0, END_BYTES);
    this.#end = this.#end.slice(-END_BYTES) + part.subarray(-END_BYTES).toString();
    this.#length += part.length;
    this.excess ??= this.#length > MOST_MIB * 1024 * 1024 ? `${MOST_MIB} MiB` : this.#gauge.add(part);
  }

  get id(): RequestId | undefined {
    const [, text, number] = ID_AT_START.exec(this.#start) ?? ID_AT_END.exec(this.#end) ?? [];
    return number === undefined ? text : Number(number);
  }
}

/**
 * The SDK ends the session at a line that overflows its buffer. This spoils a line that is past a limit, so that the
 * SDK skips it, and leaves the answer to `refuse`.
 */
export function withoutLargeRequests(refuse: (id: RequestId | undefined, limit: string) => void): Transform {
  let line = new Line();
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      for (let from = 0; from < chunk.length; ) {
        const part = chunk.subarray(from, chunk.indexOf(LINE_FEED, from) + 1 || undefined);
        from += part.length;
        line.add(part);
        if (!line.excess) this.push(part);
        if (part.at(-1) !== LINE_FEED) continue;
        if (line.excess) {
          this.push('not JSON\n');
          refuse(line.id, line.excess);
        }
        line = new Line();
      }
      done();
    },
  });
}

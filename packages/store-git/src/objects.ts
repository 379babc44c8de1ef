import { createReadStream, openSync, readFileSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { createInflate, inflateSync } from 'node:zlib';
import { CatFile, streamPacked } from './cat-file.ts';
import { ifPresent } from './files.ts';

/** Deflate shrinks by at most about 1,000 to 1, so a file this small can be unpacked in one go. */
const SMALL_FILE = 4096;
/** Room for a commit's 1,000 attachments. */
const TREE_BYTES = 128 * 1024;

const withoutHeader = (object: Buffer): Buffer => object.subarray(object.indexOf(0) + 1);

/**
 * Reads objects in bounded memory. isomorphic-git cannot: it unpacks a whole object before its size is known, and
 * loads a whole pack, attachments and all, to find one commit.
 */
export class Objects {
  readonly #gitdir: string;
  readonly #packed: CatFile;

  constructor(gitdir: string) {
    this.#gitdir = gitdir;
    this.#packed = new CatFile(gitdir);
  }

  /** The object's content, cut to `most` bytes. */
  async read(oid: string, most: number): Promise<Buffer> {
    const path = this.#loosePath(oid);
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return this.#packed.read(oid, most);
    const small = size <= SMALL_FILE && ifPresent(() => readFileSync(path));
    if (small) return Buffer.from(withoutHeader(inflateSync(small)).subarray(0, most));
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of this.stream(oid)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= most) break;
    }
    return Buffer.concat(chunks, Math.min(length, most));
  }

  async *stream(oid: string): AsyncGenerator<Buffer> {
    const fd = ifPresent(() => openSync(this.#loosePath(oid), 'r'));
    if (fd === undefined) return yield* streamPacked(this.#gitdir, oid);
    let first = true;
    for await (const chunk of pipeline(createReadStream('', { fd }), createInflate({ chunkSize: 65536 }), () => {})) {
      yield first ? withoutHeader(chunk) : chunk;
      first = false;
    }
  }

  /** The id of a regular file or a folder in a tree. */
  async find(tree: string, kind: 'file' | 'folder', name: string): Promise<string | undefined> {
    const content = await this.read(tree, TREE_BYTES);
    const wanted = `${kind === 'file' ? '100644' : '40000'} ${name}`;
    // Each item is `<mode> <name>`, a zero byte, and 20 bytes of id.
    for (let at = 0, end = content.indexOf(0); end > 0 && end + 21 <= content.length; end = content.indexOf(0, at)) {
      if (content.toString('latin1', at, end) === wanted) return content.toString('hex', end + 1, end + 21);
      at = end + 21;
    }
    return undefined;
  }

  close(): void {
    this.#packed.close();
  }

  #loosePath(oid: string): string {
    return `${this.#gitdir}/objects/${oid.slice(0, 2)}/${oid.slice(2)}`;
  }
}

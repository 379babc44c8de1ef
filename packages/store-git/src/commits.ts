import { randomBytes } from 'node:crypto';
import { promises as fs, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { NewAttachment, NewEntry } from '@ringi/core';
import { type TreeEntry, writeBlob, writeCommit, writeTree } from 'isomorphic-git';
import { creating, syncFolder } from './files.ts';
import type { Link } from './history.ts';
import { checkedDigest } from './names.ts';

const LABEL_LENGTH = 200;
const OPEN_FILES = 64;

/** The file system that isomorphic-git writes through. Its own would leave objects half written and unsynced. */
class DurableObjects {
  readonly #gitdir: string;
  readonly #folders = new Set<string>();
  #pending: Promise<unknown>[] = [];

  constructor(gitdir: string) {
    this.#gitdir = gitdir;
  }

  readonly promises = {
    ...fs,
    // Every object counts as absent. One that is there may be unsynced, damaged, or about to be pruned.
    stat: () => Promise.reject(Object.assign(new Error('absent'), { code: 'ENOENT' })),
    writeFile: async (path: string, content: Uint8Array): Promise<void> => {
      const written = this.#write(path, content);
      // `drain` reports the failure.
      written.catch(() => {});
      this.#pending.push(written);
    },
  };

  async drain(past = 0): Promise<void> {
    if (this.#pending.length > past) await Promise.all(this.#pending.splice(0));
  }

  async sync(): Promise<void> {
    await this.drain();
    for (const folder of this.#folders) syncFolder(folder);
  }

  async #write(path: string, content: Uint8Array): Promise<void> {
    // `git gc` clears away files of this name that a killed writer leaves.
    const draft = join(this.#gitdir, 'objects', `tmp_obj_${randomBytes(8).toString('hex')}`);
    try {
      await fs.writeFile(draft, content, { mode: 0o444, flush: true });
      creating(path, () => renameSync(draft, path));
    } catch (error) {
      await fs.rm(draft, { force: true });
      throw error;
    }
    this.#folders.add(dirname(path));
  }
}

function messageOf(label: string, slot: number): string {
  const subject = [...label.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ').trim()].slice(0, LABEL_LENGTH);
  // Without the nonce, two writers of the same bytes would make one commit, and both be told that it was stored.
  const nonce = randomBytes(8).toString('hex');
  return `${subject.join('') || `slot ${slot}`}\n\nRingi-Slot: ${slot}\nRingi-Nonce: ${nonce}\n`;
}

async function contentOf(attachment: NewAttachment): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of attachment.open()) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Writes a commit for each entry, the first on top of `after`. They are on disk on return, but on no branch. */
export async function writeCommits(
  gitdir: string,
  after: Link | undefined,
  entries: readonly NewEntry[],
): Promise<Link[]> {
  const disk = new DurableObjects(gitdir);
  const repository = { fs: disk, gitdir };
  const file = async (path: string, blob: Uint8Array): Promise<TreeEntry> => {
    return { mode: '100644', type: 'blob', path, oid: await writeBlob({ ...repository, blob }) };
  };
  const person = { name: 'ringi', email: 'ringi@localhost', timestamp: Math.floor(Date.now() / 1000) };
  const author = { ...person, timezoneOffset: 0 };
  const links: Link[] = [];
  for (const { bytes, label, attachments } of entries) {
    const files: TreeEntry[] = [];
    for (const attachment of new Map(attachments.map((each) => [each.digest, each])).values()) {
      files.push(await file(checkedDigest(attachment.digest), await contentOf(attachment)));
      await disk.drain(attachment.size > 1024 * 1024 ? 0 : OPEN_FILES);
    }
    const items = [await file('entry', bytes)];
    if (files.length > 0)
      items.push({ mode: '040000', type: 'tree', path: 'files', oid: await writeTree({ ...repository, tree: files }) });
    const tree = await writeTree({ ...repository, tree: items });
    const previous = links.at(-1) ?? after;
    const slot = (previous?.slot ?? -1) + 1;
    const parent = previous ? [previous.oid] : [];
    const commit = { tree, parent, author, committer: author, message: messageOf(label, slot) };
    links.push({ oid: await writeCommit({ ...repository, commit }), slot, parent: previous?.oid, tree });
    await disk.drain(OPEN_FILES);
  }
  await disk.sync();
  return links;
}

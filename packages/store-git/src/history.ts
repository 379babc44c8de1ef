import { Damaged } from './faults.ts';
import { replaceFile, textOf } from './files.ts';
import type { Objects } from './objects.ts';

export interface Link {
  oid: string;
  /** The commit's distance from the first one. What its message claims is never believed. */
  slot: number;
  parent: string | undefined;
  /** Absent for a foreign commit: one that does not name the slot where it stands. */
  tree: string | undefined;
}

interface Commit {
  tree: string;
  parents: string[];
  claimedSlot: number | undefined;
}

const COMMIT_BYTES = 64 * 1024;

/**
 * Numbers the commits of a branch. All that it remembers follows from a commit's id, so it holds whatever is done to
 * the branch. The bookmark file keeps one such fact, which lets the next process walk only over what is new.
 */
export class History {
  readonly #objects: Objects;
  readonly #bookmarkFile: string;
  readonly #links = new Map<string, Link>();

  constructor(objects: Objects, bookmarkFile: string) {
    this.#objects = objects;
    this.#bookmarkFile = bookmarkFile;
  }

  /** Read it before asking for the tip: a later one may lie past that tip, and save no work. */
  bookmark(): Pick<Link, 'oid' | 'slot'> | undefined {
    const [, oid, slot] = /^([0-9a-f]{40}) (\d+)\n$/.exec(textOf(this.#bookmarkFile) ?? '') ?? [];
    return oid ? { oid, slot: Number(slot) } : undefined;
  }

  keepBookmark({ oid, slot }: Link): void {
    try {
      replaceFile(this.#bookmarkFile, `${oid} ${slot}\n`);
    } catch {
      // Without it the next process walks further, and gets the same answer.
    }
  }

  remember(link: Link): Link {
    this.#links.set(link.oid, link);
    return link;
  }

  async locate(tip: string, bookmark: Pick<Link, 'oid' | 'slot'> | undefined): Promise<Link> {
    const newer = new Map<string, Commit & Pick<Link, 'parent'>>();
    let slot = -1;
    for (let oid: string | undefined = tip; oid; oid = newer.get(oid)?.parent) {
      const known = this.#links.get(oid) ?? (oid === bookmark?.oid ? await this.#link(oid, bookmark.slot) : undefined);
      if (known) {
        slot = known.slot;
        break;
      }
      if (newer.has(oid)) throw new Damaged(`commit ${oid} is its own ancestor`);
      const commit = await this.#commit(oid);
      newer.set(oid, { ...commit, parent: await this.#predecessor(commit) });
    }
    for (const [oid, { parent, tree, claimedSlot }] of [...newer].reverse())
      this.remember({ oid, slot: ++slot, parent, tree: claimedSlot === slot ? tree : undefined });
    return this.#links.get(tip) as Link;
  }

  /** The commits from slot `from` up to `tip`, oldest first. */
  async span(tip: Link, from: number): Promise<Link[]> {
    const links = tip.slot < from ? [] : [tip];
    for (let link = tip; link.slot > from && link.parent; links.push(link))
      link = this.#links.get(link.parent) ?? (await this.#link(link.parent, link.slot - 1));
    return links.reverse();
  }

  async #link(oid: string, slot: number): Promise<Link> {
    const commit = await this.#commit(oid);
    const tree = commit.claimedSlot === slot ? commit.tree : undefined;
    return this.remember({ oid, slot, parent: await this.#predecessor(commit), tree });
  }

  async #commit(oid: string): Promise<Commit> {
    const text = (await this.#objects.read(oid, COMMIT_BYTES)).toString('latin1');
    const [, tree, parents = ''] = /^tree ([0-9a-f]{40})\n((?:parent [0-9a-f]{40}\n)*)/.exec(text) ?? [];
    if (!tree) throw new Damaged(`${oid} is not a commit`);
    const claim = [...text.matchAll(/\nRingi-Slot: (\d+)(?=\n)/g)].at(-1)?.[1];
    return { tree, parents: parents.match(/[0-9a-f]{40}/g) ?? [], claimedSlot: claim ? Number(claim) : undefined };
  }

  /** `git pull` puts a person's own commits first in a merge, so the log goes on through the latest entry's side. */
  async #predecessor({ parents }: Commit): Promise<string | undefined> {
    if (parents.length < 2) return parents[0];
    const latest: number[] = [];
    for (const parent of parents) {
      let commit = await this.#commit(parent);
      while (commit.claimedSlot === undefined && commit.parents[0]) commit = await this.#commit(commit.parents[0]);
      latest.push(commit.claimedSlot ?? -1);
    }
    return parents[latest.indexOf(Math.max(...latest))];
  }
}

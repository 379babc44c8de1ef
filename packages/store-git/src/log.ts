import { existsSync } from 'node:fs';
import { LIMITS, type NewEntry, type ReadOptions, RingiError, type Signal } from '@ringi/core';
import type { Branch, Refs } from './branch.ts';
import { Damaged, diskFault } from './faults.ts';
import { History, type Link } from './history.ts';
import { LocalBranch } from './local.ts';
import { signalOf, tagOf } from './names.ts';
import { Objects } from './objects.ts';
import { RemoteBranch } from './remote.ts';

const PACK_EVERY = 256;
const READ_AHEAD = 16;
const BATCH_SLOTS = 512;
const BATCH_BYTES = 4 * 1024 * 1024;

const lengthOf = (tip: Pick<Link, 'slot'> | undefined): number => (tip?.slot ?? -1) + 1;

const crossesPackMark = (from: number, to: number): boolean =>
  Math.floor(to / PACK_EVERY) > Math.floor(from / PACK_EVERY);

/** One log as the commits of one branch. */
export class GitLog {
  readonly #name: string;
  readonly #branch: Branch;
  readonly #objects: Objects;
  readonly #history: History;
  /** The tip when last seen. Only a write builds on it unchecked, and the write itself is the check. */
  #tip: Link | undefined;
  /** The commits of the last read, whose attachments are asked for next. */
  #recent: Link[] = [];
  #housekeeping: Promise<void> = Promise.resolve();

  constructor(name: string, branch: Branch, bookmarkFile: string) {
    this.#name = name;
    this.#branch = branch;
    this.#objects = new Objects(branch.gitdir);
    this.#history = new History(this.#objects, bookmarkFile);
  }

  async append(from: number, entries: readonly NewEntry[]): Promise<boolean> {
    const tip = this.#mayReuse() && lengthOf(this.#tip) === from ? this.#tip : await this.#refresh();
    if (lengthOf(tip) > from) return false;
    if (lengthOf(tip) !== from)
      throw new RingiError('slot-gap', `cannot write slot ${from} of ${this.#name}: it has ${lengthOf(tip)} slots`, {
        hint: 'The branch may have been rolled back. Run `ringi verify`.',
      });
    // isomorphic-git takes longer to load than a read takes to run.
    const { writeCommits } = await import('./commits.ts');
    const links = await writeCommits(this.#branch.gitdir, tip, entries);
    const last = links.at(-1);
    if (!last) return true;
    const tags = links.flatMap(({ slot, oid }) =>
      (entries[slot - from]?.signals ?? []).map((name) => [tagOf(this.#name, { slot, name }), oid] as const),
    );
    this.#tip = undefined;
    if (!(await this.#branch.advance(tip?.oid, last.oid, new Map(tags)))) return false;
    for (const link of links) this.#history.remember(link);
    this.#tip = last;
    this.#history.keepBookmark(last);
    this.#tidy(crossesPackMark(from, lengthOf(last)));
    return true;
  }

  async *read(from: number, { limit = Infinity, stop }: ReadOptions): AsyncGenerator<Uint8Array[]> {
    let count = 0;
    try {
      for await (const batch of this.#batches(from, limit, stop)) {
        count += batch.length;
        yield batch;
      }
    } catch (error) {
      if (!(this.#branch instanceof RemoteBranch && diskFault(error, 'read') instanceof Damaged)) throw error;
      // The damage is in our copy, since git checks what it fetches.
      await this.close();
      this.#branch.discardCache();
      yield* this.#batches(from + count, limit - count, stop);
    }
  }

  async *#batches(from: number, limit: number, stop: AbortSignal | undefined): AsyncGenerator<Uint8Array[]> {
    if (stop?.aborted) return;
    const tip = await this.#refresh(stop);
    const links = tip ? (await this.#history.span(tip, from)).slice(0, limit) : [];
    this.#recent = links;
    let batch: Uint8Array[] = [];
    let bytes = 0;
    for (let at = 0; at < links.length && !stop?.aborted; at += READ_AHEAD) {
      for (const entry of await Promise.all(links.slice(at, at + READ_AHEAD).map((link) => this.#entry(link)))) {
        bytes += entry.length;
        if (batch.push(entry) < BATCH_SLOTS && bytes < BATCH_BYTES) continue;
        if (!stop?.aborted) yield batch;
        [batch, bytes] = [[], 0];
      }
    }
    if (batch.length > 0 && !stop?.aborted) yield batch;
  }

  async blob(slot: number, digest: string): Promise<AsyncIterable<Uint8Array> | undefined> {
    const known = (): Link | undefined => this.#recent[slot - (this.#recent[0]?.slot ?? 0)];
    const tip = this.#mayReuse() && slot < lengthOf(this.#tip) ? this.#tip : await this.#refresh();
    if (tip && !known()) this.#recent = await this.#history.span(tip, slot);
    const tree = known()?.tree;
    const files = tree && (await this.#objects.find(tree, 'folder', 'files'));
    const oid = files && (await this.#objects.find(files, 'file', digest));
    return oid ? this.#objects.stream(oid) : undefined;
  }

  async changed(after: number, stop: AbortSignal): Promise<void> {
    const tip = await this.#refresh();
    if (this.#branch instanceof LocalBranch && lengthOf(tip) <= after + 1) await this.#branch.moved(tip?.oid, stop);
  }

  /** A tag that was moved to another commit of the branch marks that commit's slot, whatever its name says. */
  async signals(): Promise<Signal[]> {
    const tags = await this.#branch.tags();
    const slots = new Map((await this.#links(0)).map(({ oid, slot }) => [oid, slot]));
    const signals = [...tags].flatMap(([tag, oid]) => {
      const signal = signalOf(this.#name, tag);
      return signal ? [{ slot: slots.get(oid) ?? signal.slot, name: signal.name }] : [];
    });
    return signals.sort((a, b) => a.slot - b.slot || (a.name < b.name ? -1 : 1));
  }

  async addSignals(signals: readonly Signal[]): Promise<void> {
    if (signals.length === 0) return;
    const from = signals.reduce((least, { slot }) => Math.min(least, slot), Infinity);
    const links = await this.#links(from);
    const tags: Refs = new Map();
    for (const signal of signals) {
      const link = links[signal.slot - from];
      if (link) tags.set(tagOf(this.#name, signal), link.oid);
    }
    await this.#branch.placeTags(tags);
  }

  async erase(): Promise<void> {
    await this.close();
    [this.#tip, this.#recent] = [undefined, []];
    await this.#branch.erase();
  }

  async close(): Promise<void> {
    await this.#housekeeping;
    this.#objects.close();
  }

  /** Asking a remote costs a round trip. Asking a folder costs nothing. */
  #mayReuse(): boolean {
    return this.#tip !== undefined && this.#branch instanceof RemoteBranch && existsSync(this.#branch.gitdir);
  }

  async #refresh(stop?: AbortSignal): Promise<Link | undefined> {
    const bookmark = this.#history.bookmark();
    const oid = await this.#branch.tip(stop);
    const tip = oid ? await this.#history.locate(oid, bookmark) : undefined;
    if (tip?.oid !== this.#tip?.oid) this.#recent = [];
    this.#tip = tip;
    if (tip && tip.oid !== bookmark?.oid) {
      this.#history.keepBookmark(tip);
      this.#tidy(this.#branch instanceof RemoteBranch && crossesPackMark(lengthOf(bookmark), lengthOf(tip)));
    }
    return tip;
  }

  async #links(from: number): Promise<Link[]> {
    const tip = await this.#refresh();
    return tip ? this.#history.span(tip, from) : [];
  }

  async #entry({ tree }: Link): Promise<Uint8Array> {
    const oid = tree && (await this.#objects.find(tree, 'file', 'entry'));
    return oid ? this.#objects.read(oid, LIMITS.entryBytes + 1) : new Uint8Array();
  }

  /** A log that could not be packed is still correct, and the next turn packs it. */
  #tidy(grown: boolean): void {
    this.#housekeeping = this.#housekeeping.then(() => this.#branch.tidy(grown)).catch(() => {});
  }
}

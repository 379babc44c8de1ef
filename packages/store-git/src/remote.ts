import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { StoreError } from '@ringi/core';
import type { Branch, Refs } from './branch.ts';
import { initBare } from './create.ts';
import { denied, reasonOf, transportFault } from './faults.ts';
import { ifPresent, replaceFile, textOf } from './files.ts';
import { outlast, STALE_MS } from './locks.ts';
import { branchOf, tagPrefixOf } from './names.ts';
import { pack } from './pack.ts';
import { parseRefs, readRef } from './refs.ts';
import { contact, type Push, push, REMOTE, type Remote } from './transport.ts';
import { folderOf, scrubbed } from './url.ts';

/** The last tip seen. It tells the remote what not to send, and is never taken for the branch's present state. */
const SEEN = 'refs/ringi/seen';
const MOST_PACKS = 40;
/** Protocol 0 answers a poll in one request but lists every ref. Past this many, version 2's two requests cost less. */
const CROWDED_REFS = 500;
const CACHE_DAMAGE =
  /^(fatal|error): .*(corrupt|bad object|is empty|bad config|not a git repository: |packed-refs|necessary objects|unresolved delta|inflate|packfile |index file |bad pack index)/im;
const LOST_RACE = /\((fetch first|non-fast-forward|needs force)\)/;

/** A branch behind the system's git, with a cache that processes share without a lock. */
export class RemoteBranch implements Branch {
  readonly gitdir: string;
  readonly #remote: Remote;
  readonly #ref: string;
  readonly #tagPrefix: string;
  readonly #refCountFile: string;

  constructor(remote: Remote, cacheDir: string, log: string) {
    this.#remote = remote;
    this.#ref = branchOf(log);
    this.#tagPrefix = tagPrefixOf(log);
    this.gitdir = join(cacheDir, `${log}.git`);
    this.#refCountFile = join(cacheDir, 'ref-count');
  }

  async tip(stop?: AbortSignal, mayRebuild = true): Promise<string | undefined> {
    this.#openCache();
    // Each fetch has a ref of its own, so that fetches neither wait for each other nor read each other's answer.
    const incoming = `refs/ringi/incoming-${randomUUID()}`;
    const protocol = `protocol.version=${this.#refCount() > CROWDED_REFS ? 2 : 0}`;
    const flags = ['--progress', '--no-tags', '--no-prune', '--no-write-fetch-head', '--no-auto-gc'];
    const args = ['-c', protocol, 'fetch', ...flags, '--recurse-submodules=no', REMOTE, `${this.#ref}:${incoming}`];
    const outcome = await contact(this.#remote, this.gitdir, args, stop);
    const tip = readRef(this.gitdir, incoming);
    if (tip) ifPresent(() => renameSync(join(this.gitdir, incoming), join(this.gitdir, SEEN)));
    if (tip || outcome.stderr.includes("couldn't find remote ref")) return tip;
    stop?.throwIfAborted();
    if (!mayRebuild || !(outcome.ok || CACHE_DAMAGE.test(outcome.stderr)))
      throw transportFault(this.#remote.url, outcome, 'read');
    this.discardCache();
    return this.tip(stop, false);
  }

  async advance(from: string | undefined, to: string, tags: Refs): Promise<boolean> {
    const leftovers: Refs = new Map();
    const patience = Date.now() + 2 * STALE_MS;
    for (;;) {
      const fresh = [...tags].filter(([tag]) => !leftovers.has(tag));
      const outcome = await push(this.#remote, this.gitdir, new Map([[this.#ref, to], ...fresh]), { atomic: true });
      // On such a host a loser's tags would stay, so they follow once the branch has moved.
      if (fresh.length > 0 && outcome.stderr.includes('does not support --atomic')) {
        for (const [tag, oid] of fresh) leftovers.set(tag, oid);
        continue;
      }
      // HTTP clients resend a request whose connection died, and the copy then finds our own commit in its way.
      if (outcome.ok || outcome.stderr.includes(`is at ${to} but`)) break;
      const verdict = outcome.rejected.get(this.#ref);
      if (!verdict) throw transportFault(this.#remote.url, outcome, 'write');
      if (LOST_RACE.test(verdict) || /is at \w+ but expected/.test(outcome.stderr + verdict)) return false;
      // Hosts word a lost race in many ways, so look.
      const tip = await this.tip();
      if (tip === to) break;
      if (tip !== from) return false;
      // A branch that was rolled back or deleted leaves its tags behind.
      const inTheWay = fresh.filter(([tag]) => outcome.rejected.get(tag)?.includes('already exists'));
      for (const [tag, oid] of inTheWay) leftovers.set(tag, oid);
      if (inTheWay.length === 0) await this.#awaitLock(outcome, verdict, patience);
    }
    try {
      if (leftovers.size > 0) await this.placeTags(leftovers);
      replaceFile(join(this.gitdir, SEEN), `${to}\n`);
    } catch {
      // The entry is stored whatever becomes of these, and `signals.add` can place the tags later.
    }
    return true;
  }

  async tags(): Promise<Refs> {
    return this.#list(this.#tagPrefix);
  }

  async placeTags(tags: Refs): Promise<void> {
    const present = await this.tags();
    const wanted = [...tags].filter(([tag, oid]) => present.get(tag) !== oid);
    await this.#update(wanted.filter(([tag]) => present.has(tag)).map(([tag]) => [tag, '']));
    await this.#update(wanted);
  }

  async erase(): Promise<void> {
    const refs = [...(await this.#list('refs/')).keys()];
    const own = refs.filter((ref) => ref === this.#ref || ref.startsWith(this.#tagPrefix));
    await this.#update(own.map((ref) => [ref, '']));
    this.discardCache();
  }

  async tidy(grown: boolean): Promise<void> {
    const indexes = readdirSync(join(this.gitdir, 'objects/pack')).filter((name) => name.endsWith('.idx'));
    if (grown || indexes.length > MOST_PACKS) await pack(this.gitdir);
    if (this.#refCount() === 0 || (grown && this.#refCount() <= CROWDED_REFS)) await this.#list('refs/');
  }

  discardCache(): void {
    const discarded = `${this.gitdir}.old-${randomUUID()}`;
    ifPresent(() => renameSync(this.gitdir, discarded));
    rmSync(discarded, { recursive: true, force: true, maxRetries: 3 });
  }

  #openCache(): void {
    if (existsSync(this.gitdir)) return;
    mkdirSync(dirname(this.gitdir), { recursive: true, mode: 0o700 });
    initBare(this.gitdir);
  }

  #refCount(): number {
    return Number(textOf(this.#refCountFile)) || 0;
  }

  async #list(prefix: string): Promise<Refs> {
    this.#openCache();
    const outcome = await contact(this.#remote, this.gitdir, ['-c', 'protocol.version=0', 'ls-remote', REMOTE]);
    if (!outcome.ok) throw transportFault(this.#remote.url, outcome, 'read');
    replaceFile(this.#refCountFile, String(outcome.stdout.split('\n').length));
    return parseRefs(outcome.stdout, prefix);
  }

  async #update(refs: [string, string][]): Promise<void> {
    const patience = Date.now() + 2 * STALE_MS;
    while (refs.length > 0) {
      const outcome = await push(this.#remote, this.gitdir, new Map(refs));
      if (outcome.ok) return;
      const [verdict] = outcome.rejected.values();
      if (!verdict) throw transportFault(this.#remote.url, outcome, 'write');
      await this.#awaitLock(outcome, verdict, patience);
    }
  }

  /** Waits before another try at a push that a lock held up, and throws for a push refused on any other ground. */
  async #awaitLock(outcome: Push, verdict: string, patience: number): Promise<void> {
    const { url } = this.#remote;
    const said = outcome.stderr + verdict;
    if (!/(cannot|failed to) lock|\.lock'/.test(said))
      throw denied(url, reasonOf({ ...outcome, stderr: `${verdict}\n${outcome.stderr}` }));
    if (Date.now() > patience)
      throw new StoreError('unreachable', scrubbed(`${url} stays locked: ${reasonOf(outcome)}`, url), {
        hint: 'A git process died on the server. Have its administrator delete that .lock file.',
      });
    const folder = folderOf(url);
    if (!folder) return sleep(250);
    const lock = /Unable to create '.*\/(refs\/(?:heads|tags)\/ringi\/[\w.+/-]+\.lock|packed-refs\.lock)'/.exec(said);
    for (const gitdir of [folder, join(folder, '.git')]) await outlast(join(gitdir, lock?.[1] ?? `${this.#ref}.lock`));
  }
}

import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { RingiError } from '@ringi/core';
import { cut, isId, toAgentId } from '@ringi/core/internals';
import { listFolder, makeFolder, readIfThere, readSettings, writePrivate, writeSettings } from './files.ts';
import type { Home } from './home.ts';

export const MEMORY_CHARS = 4000;
const JOURNAL_ENTRIES = 50;

export interface Persona {
  role?: string;
  voice?: string;
  /** What it believes and how it works. */
  character?: string;
}

export interface Mind extends Persona {
  name: string;
  created: string;
  /** What to run. The rest of it is the runner's business. */
  agent: { host: string };
}

export interface JournalEntry {
  time: string;
  room: string;
  note?: string;
}

/** The home's persistent agents: a folder each, with mind.json, memory.md and journal.json. */
export class Minds {
  readonly #home: Home;

  constructor(home: Home) {
    this.#home = home;
  }

  names(): string[] {
    return listFolder(this.#root).filter((name) => isId(name) && existsSync(join(this.#root, name, 'mind.json')));
  }

  find(name: string): Mind | undefined {
    const isWhole = ({ agent, role = '', voice = '', character = '' }: Partial<Mind>): boolean =>
      [agent?.host, role, voice, character].every((text) => typeof text === 'string');
    const remedy = `Mend it, or run \`ringi mind retire ${toAgentId(name)}\` and create it again.`;
    const mind = readSettings<Mind>(this.#path(name, 'mind.json'), isWhole, remedy);
    return mind && { ...mind, name: toAgentId(name) };
  }

  get(name: string): Mind {
    return this.find(name) ?? this.#missing(name);
  }

  save(mind: Mind): void {
    this.#home.ensure();
    writeSettings(this.#path(mind.name, 'mind.json'), mind);
  }

  /** The operator may edit the file, so its bound is kept on reading too. */
  memory(name: string): string {
    const text = readIfThere(this.#path(name, 'memory.md')) ?? '';
    return cut(text.replaceAll('\r\n', '\n').trim(), MEMORY_CHARS);
  }

  journal(name: string): JournalEntry[] {
    return readSettings<JournalEntry[]>(this.#path(name, 'journal.json'), Array.isArray, 'Delete it.') ?? [];
  }

  remember(name: string, memory: string, entry: Omit<JournalEntry, 'time'>): void {
    const journal = [...this.journal(name), { time: new Date().toISOString(), ...entry }];
    writePrivate(this.#path(name, 'memory.md'), `${memory}\n`);
    writeSettings(this.#path(name, 'journal.json'), journal.slice(-JOURNAL_ENTRIES));
  }

  /** Frees the name. Returns where its files now are. */
  retire(name: string): string {
    if (!this.names().includes(toAgentId(name))) this.#missing(name);
    const shelf = join(this.#root, '.retired');
    const kept = join(shelf, `${toAgentId(name)}-${Date.now()}`);
    makeFolder(shelf);
    renameSync(this.#path(name), kept);
    return kept;
  }

  get #root(): string {
    return join(this.#home.path, 'minds');
  }

  #path(name: string, file = ''): string {
    return join(this.#root, toAgentId(name), file);
  }

  #missing(name: string): never {
    const known = this.names();
    throw new RingiError('no-mind', `There is no Mind ${toAgentId(name)}.`, {
      hint: known.length > 0 ? `Minds: ${known.join(', ')}.` : 'Make one: ringi mind create <name> --agent <host>',
    });
  }
}

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Home, listFolder, readSettings, type Seat, syncFolder, writeSettings } from '@ringi/app';
import { sha256 } from '@ringi/core/internals';

export interface Token {
  id: string;
  /** SHA-256 of the whole token, which is kept nowhere. */
  hash: string;
  seat: Seat;
  /** The position of the seat's admission, so that admitting a removed name again does not revive its tokens. */
  since: number;
  created: string;
  expires?: string;
}

const TOKEN = /^ringi_([0-9a-f]{12})_[\w-]{43}$/;

export const sameSecret = (given: string, hash: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(hash));

export const idOfToken = (text: string): string | undefined => TOKEN.exec(text)?.[1];

/** The home's bearer tokens, one file each, so that revoking one reaches a running server at once. */
export class Tokens {
  readonly #home: Home;
  readonly #folder: string;
  readonly #read = new Map<string, Token>();

  constructor(home: Home) {
    this.#home = home;
    this.#folder = join(home.path, 'tokens');
  }

  create(fields: Pick<Token, 'seat' | 'since' | 'expires'>): { token: Token; text: string } {
    const id = randomBytes(6).toString('hex');
    const text = `ringi_${id}_${randomBytes(32).toString('base64url')}`;
    const token = { id, hash: sha256(text), created: new Date().toISOString(), ...fields };
    this.#home.ensure();
    writeSettings(this.#path(id), token);
    return { token, text };
  }

  ids(): string[] {
    return listFolder(this.#folder).flatMap((name) => /^([0-9a-f]{12})\.json$/.exec(name)?.[1] ?? []);
  }

  get(id: string): Token | undefined {
    const isWhole = ({ hash, seat }: Partial<Token>): unknown => /^[0-9a-f]{64}$/.test(hash ?? '') && seat?.room.id;
    return readSettings<Token>(this.#path(id), isWhole, `Revoke it: ringi token revoke ${id}`);
  }

  revoke(id: string): void {
    rmSync(this.#path(id), { force: true });
    syncFolder(this.#folder);
  }

  find(text: string): Token | undefined {
    const id = idOfToken(text);
    const token = id === undefined ? undefined : (this.#read.get(id) ?? this.get(id));
    if (!token || !sameSecret(text, token.hash) || !this.stands(token)) return undefined;
    this.#read.set(token.id, token);
    return token;
  }

  /** Neither revoked nor expired. */
  stands({ id, expires }: Token): boolean {
    return (expires === undefined || Date.parse(expires) > Date.now()) && existsSync(this.#path(id));
  }

  #path(id: string): string {
    return `${this.#folder}/${id}.json`;
  }
}

import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { RingiError } from '@ringi/core';
import { isObject } from '@ringi/core/relay';
import { newSecret, type Seat } from '../sdk/index.ts';

/** Holds a key alone from before the first attempt to enter a room, and the whole seat after it. */
type Kept = Partial<Seat> & Pick<Seat, 'secret'>;

export class SeatFile {
  readonly path: string;

  constructor(path: string | undefined) {
    this.path = path || join(homedir(), '.ringi-client', 'seat.json');
  }

  seat(): Seat {
    const kept = this.#read();
    if (kept?.room && kept.checkpoint) return kept as Seat;
    throw new RingiError('not-joined', `${this.path} holds no seat.`, {
      hint: 'Join first: node ringi.js join <invitation>',
    });
  }

  /** The key for entering a room. A file that holds a seat is never given to another. */
  secretForNewSeat(): string {
    const kept = this.#read() ?? { secret: newSecret() };
    if (kept.room) {
      throw new RingiError('seat-exists', `${this.path} already holds the seat ${kept.room.name}/${kept.agent}.`, {
        hint: 'For another seat, name another file with --seat or RINGI_SEAT.',
      });
    }
    this.save(kept);
    return kept.secret;
  }

  save(kept: Kept): void {
    const draft = `${this.path}.${process.pid}`;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify(kept, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, this.path);
  }

  clear(): void {
    rmSync(this.path);
  }

  #read(): Kept | undefined {
    if (!existsSync(this.path)) return undefined;
    const text = readFileSync(this.path, 'utf8');
    try {
      const kept: unknown = JSON.parse(text.trim());
      if (isObject(kept) && typeof kept.secret === 'string') return kept as Kept;
    } catch {
      // Refused below, like JSON of the wrong shape.
    }
    throw new RingiError('damaged-file', `${this.path} is not a seat file, or it is damaged.`, {
      hint: 'Name another with --seat, or move it away and join again.',
    });
  }
}

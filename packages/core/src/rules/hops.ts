// What a seat sends counts as at least the hop of its latest run, with or without a reply link. That lasts past the
// run's end, because a message that it queued may be sent later, and ends when a chat takes the seat.
import type { ReadRows, Rows } from '../replica.ts';

const key = (seat: string): string => `hop/${seat}`;

export const inheritedHop = (rows: ReadRows, seat: string): number => rows.get<number>(key(seat)) ?? 0;

export function inheritHop(rows: Rows, seat: string, hop: number | undefined): void {
  if (hop) rows.put(key(seat), hop);
  else if (inheritedHop(rows, seat) > 0) rows.delete(key(seat));
}

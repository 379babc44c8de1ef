import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Figure {
  value: number;
  /** Such as `× node -e 0` or `MiB`. */
  unit: string;
  atMost?: number;
  atLeast?: number;
  /** The raw times or rates behind a ratio. */
  detail?: string;
}

export const percentile = (samples: readonly number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? Number.NaN;

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** One suite's scratch space and findings. */
export class Bench {
  /** Smaller inputs and fewer rounds: for finding gross gaps, not for figures. */
  readonly quick: boolean;
  readonly missed: string[] = [];
  readonly #cleanUps: (() => unknown)[] = [];

  constructor(quick: boolean) {
    this.quick = quick;
  }

  /** `full`, or a twentieth of it in a quick run. */
  size(full: number): number {
    return this.quick ? Math.ceil(full / 20) : full;
  }

  folder(): string {
    const folder = mkdtempSync(join(tmpdir(), 'ringi-bench-'));
    this.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }

  defer(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  report(what: string, { value, unit, atMost, atLeast, detail }: Figure): void {
    const target = atMost === undefined ? (atLeast === undefined ? '' : `≥ ${atLeast}`) : `≤ ${atMost}`;
    const met = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? Number.NEGATIVE_INFINITY);
    const figure = `${Number(value.toPrecision(3))} ${unit}`;
    if (!met) this.missed.push(`${what}: ${figure}, target ${target}`);
    console.log(
      [what.padEnd(60), figure.padEnd(26), (target && `${met ? 'met' : 'MISSED'} ${target}`).padEnd(14), detail ?? '']
        .join(' ')
        .trimEnd(),
    );
  }

  async cleanUp(): Promise<void> {
    for (const cleanUp of this.#cleanUps.reverse()) await cleanUp();
  }
}

import { describe, test } from 'vitest';
import { type PlaceFactory, runCheck } from './place.ts';
import { storeChecks } from './store/checks.ts';

export interface SuiteOptions {
  /** Milliseconds that one check may take. */
  timeout?: number;
}

/** Declares the whole suite for one store. Every check calls `factory` for an empty place of its own. */
export function describeStore(name: string, factory: PlaceFactory, { timeout = 300_000 }: SuiteOptions = {}): void {
  describe.each(Object.entries(storeChecks))(`${name}: %s`, (_, checks) => {
    for (const [title, check] of Object.entries(checks)) {
      test(title, { timeout }, ({ skip }) => runCheck(check, factory, skip));
    }
  });
}

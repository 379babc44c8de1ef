import assert from 'node:assert/strict';
import type { Replica } from '@ringi/core';
import { describe, onTestFinished, test } from 'vitest';
import { contentsOf, FURNISHED, furnish, replicaChecks } from './replica/checks.ts';

export interface ReplicaPlace {
  open(): Replica;
  /** Each call of `open` gives another handle onto the same data, as for a file. */
  shared: boolean;
  dispose?(): unknown;
}

/** Declares the suite for one kind of replica. Every check calls `factory` for an empty place of its own. */
export function describeReplica(name: string, factory: () => ReplicaPlace | Promise<ReplicaPlace>): void {
  async function openPlace() {
    const place = await factory();
    const handles = [place.open(), ...(place.shared ? [place.open()] : [])] as [Replica, Replica?];
    onTestFinished(async () => {
      for (const handle of handles) handle?.close();
      await place.dispose?.();
    });
    return handles;
  }

  describe(`${name}: replica`, () => {
    for (const [title, check] of Object.entries(replicaChecks)) {
      test(title, async () => check((await openPlace())[0]));
    }

    test('shows another handle a whole transaction, and none of it within an earlier snapshot', async ({ skip }) => {
      const [writer, reader] = await openPlace();
      if (!reader) return skip('this replica cannot be shared');
      reader.snapshot(() => {
        const before = contentsOf(reader);
        writer.transaction(() => furnish(writer));
        assert.deepEqual(contentsOf(reader), before);
      });
      assert.deepEqual(contentsOf(reader), FURNISHED);
    });
  });
}

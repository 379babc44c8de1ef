import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from '../../../../test/support/cli.ts';
import { roomWith } from '../../../core/test/support.ts';
import { MailSource, parseAgent, Watcher } from '../../src/index.ts';

/** A room whose agent `a` can be watched. By default its command appends its input to a file. */
export async function scene(machine = {}) {
  const room = await roomWith(['a', 'b'], { pollMs: 20, ...machine });
  const cwd = scratch();
  const events = [];
  const watch = ({ exec = 'cat >>input', metered, ...options } = {}) => {
    const sources = [new MailSource(room.a, options)];
    const report = (event) => events.push(event);
    return new Watcher(room.a, { agent: parseAgent({ exec, metered }), sources, cwd, report, ...options }).watch();
  };
  return {
    ...room,
    cwd,
    events,
    once: (options) => watch({ once: true, ...options }),
    start(options) {
      const stop = new AbortController();
      const ended = watch({ stop: stop.signal, ...options });
      onTestFinished(() => stop.abort());
      return {
        ended,
        stop() {
          stop.abort();
          return ended;
        },
      };
    },
    grant: async (budget) => (await room.operator.decisions.createGrant({ subject: 'funds', budget })).id,
    tell: async (subject, draft = {}, from = room.operator) => (await from.send({ subject, to: ['a'], ...draft })).id,
    runs: () => room.a.runs.list({ limit: 0 }),
    input: () => readFileSync(join(cwd, 'input'), 'utf8'),
    has: (file) => existsSync(join(cwd, file)),
    notices: () => room.operator.inbox.read({ named: true }).messages,
    seen: (name) => events.filter(({ event }) => event === name).length,
  };
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../bench.ts';
import { Machine } from '../cli.ts';
import { BODY } from '../fill.ts';
import { serving } from '../hubs.ts';

export const TIMED: string[] = ['outbox get', 'outbox discard', 'outbox retry'];

/** What can be done with a message that was queued while its relay was down. */
export default async function outbox(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  let relay = await serving(bench, machine);
  machine.ringi(['hub', 'create', 'relay', '--url', `ringi+${relay.url}/team`]);
  machine.ringi(['room', 'create', 'r']);
  writeFileSync(join(machine.folder, 'notes.txt'), BODY);
  async function queuedMessage(): Promise<string> {
    await relay.stop();
    const { id } = machine.json(['send', '-m', 'Notes', '--attach', 'notes.txt']);
    relay = await serving(bench, machine, new URL(relay.url).port);
    return id;
  }
  for (const name of TIMED)
    await machine.reportStart(name, async () => [...name.split(' '), await queuedMessage()], undefined, { rounds: 9 });
}

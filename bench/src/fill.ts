import { type Draft, openHub, type Room } from 'ringi';
import type { Machine } from './cli.ts';

/** With its subject, about 200 bytes: what the peers' figures use. */
export const BODY: string = 'Reviewed the retry loop and the cache; two findings follow. '.repeat(3);

const IN_FLIGHT = 1000;

/** Of every 20: two tasks, one of them finished, three broadcasts, and direct mail both ways. */
export async function fillRoom(operator: Room, agent: Room, messages: number): Promise<void> {
  for (let from = 0; from < messages; from += IN_FLIGHT) {
    const numbers = Array.from({ length: Math.min(IN_FLIGHT, messages - from) }, (_, index) => from + index);
    const orderOf = (n: number): Draft => ({
      subject: `Order ${n}`,
      body: BODY,
      key: `${n}`,
      task: n % 10 === 0,
      to: n % 20 > 14 ? ['all'] : [agent.me],
    });
    const answerOf = (n: number): Draft => ({
      subject: `Answer ${n}`,
      body: BODY,
      ...(n % 20 === 1
        ? { re: operator.idOf(`${n - 1}`), state: 'completed' }
        : { to: n % 20 === 19 ? ['all'] : ['operator'] }),
    });
    await Promise.all(numbers.filter((n) => n % 2 === 0).map((n) => operator.send(orderOf(n))));
    await Promise.all(numbers.filter((n) => n % 2 === 1).map((n) => agent.send(answerOf(n))));
  }
}

/** Gives the room `r` the member `a`, and messages that are awaited one by one, so that each is an entry of its own. */
export async function fillEntries(machine: Machine, hubName: string, entries: number): Promise<void> {
  const hub = await openHub(hubName, { home: machine.home });
  const room = await hub.room('r');
  await hub.join('r', 'a');
  for (let n = 0; n < entries; n++)
    await room.write({ compose: () => [{ type: 'message', to: ['a'], subject: `Status ${n}`, body: BODY }] });
  await hub.close();
}

/** Gives a machine the current room `r` with mixed messages, and the agent `a` joined as the chat `a`. */
export async function filledRoom(
  machine: Machine,
  messages: number,
  { hub: hubName = 'local', flags = [] as string[] } = {},
): Promise<void> {
  machine.ringi(['room', 'create', 'r', '--hub', hubName, ...flags]);
  machine.ringi(['join', hubName, 'r', '--as', 'a', '--session', 'a']);
  const hub = await openHub(hubName, { home: machine.home });
  await fillRoom(await hub.room('r'), await hub.room('r', 'a'), messages);
  await hub.close();
}

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hub, Identity, memoryStore } from '@ringi/core';
import { scratch } from '../../../../test/support/cli.ts';
import { convene } from '../../src/conversations/driver.ts';

export const next = (speaker, direction?) => `Over to you.\n${JSON.stringify({ action: 'next', speaker, direction })}`;
export const end = 'Enough.\n{"action":"end"}';
export const plan = (...tasks) => JSON.stringify({ action: 'plan', tasks });

// Notes that it started, keeps its prompt, and plays its next scripted reply. A reply that starts with "!" is run.
const SCRIPT = `echo "$RINGI_SPEAKER:$RINGI_ROLE" >> starts; cat > "prompt.$RINGI_TURN"
reply="$RINGI_SPEAKER.$(grep -c "^$RINGI_SPEAKER:" starts)"
if [ -e "$reply.sh" ]; then . "./$reply.sh"; elif [ -e "$reply" ]; then cat "$reply"; else echo "$RINGI_SPEAKER says $RINGI_TURN"; fi`;

export function memoryOf(text = '') {
  const memory = { text, read: () => memory.text, hold: async () => () => {}, replace: (new_) => (memory.text = new_) };
  return memory;
}

/** A hub in memory and a folder in which real shell processes play the speakers. */
export async function stage(replies: Record<string, string[]> = {}, machine = {}) {
  const cwd = scratch();
  for (const [name, said] of Object.entries(replies)) {
    said.forEach((reply, index) => {
      const runs = reply.startsWith('!');
      writeFileSync(join(cwd, `${name}.${index + 1}${runs ? '.sh' : ''}`), runs ? reply.slice(1) : reply);
    });
  }
  const hub = await Hub.create({ name: 'team', store: memoryStore(), root: Identity.generate(), ...machine });
  const read = (file) => (existsSync(join(cwd, file)) ? readFileSync(join(cwd, file), 'utf8') : '');
  const speaker = (name, more = {}) => ({ name, agent: { host: 'exec', command: SCRIPT, metered: true }, ...more });
  const seat = (each) => (typeof each === 'string' ? speaker(each) : each);
  const cast = ({ speakers = ['a', 'b', 'c'], moderator, ...rest }) => ({
    ...rest,
    speakers: speakers.map(seat),
    moderator: moderator && seat(moderator),
  });
  return {
    ...{ hub, cwd, speaker, cast, read },
    starts: () => read('starts').split('\n').filter(Boolean),
    prompt: (turn) => read(`prompt.${turn}`),
    release: (file) => writeFileSync(join(cwd, file), ''),
    convene: (request = {}, options = {}) =>
      convene(hub, { subject: 'Tabs or spaces?', name: 'talk', ...cast(request) }, { cwd, ...options }),
  };
}

/** A reply that waits until the test lets it go on. */
export const held = (file, then) => `!touch ${file}.waiting; until [ -e ${file} ]; do sleep 0.02; done; ${then}`;

export const order = ({ transcript }) =>
  transcript.map(({ speaker, role }) => (role === 'speak' ? speaker : `${speaker}:${role}`)).join(' ');

import type { Context } from '@ringi/app';
import { RingiError } from '@ringi/core';
import { presentHosts } from '../install/plan.ts';
import { machineOf } from '../set-up.ts';
import { attempt, type Finding, ok, warning } from './finding.ts';
import { checkHome, checkKeys, checkWrite } from './home.ts';
import { checkHost, checkPath } from './hosts.ts';
import { checkHub, checkSeat } from './rooms.ts';

export interface Diagnosis {
  /** No problems; there may be warnings. */
  ok: boolean;
  findings: Finding[];
}

const ORDER = ['home', 'write', 'keys', 'hub', 'clock', 'outbox', 'hosts', 'seats'];

export async function doctor({ app, caller, terminal, afterOutput }: Context): Promise<Diagnosis> {
  const findings: Finding[] = [];
  const check = async (name: string, run: () => Finding[] | Promise<Finding[]>): Promise<void> => {
    findings.push(...(await attempt(name, app.home.path, run)));
  };
  const unlessFound = (finding: Finding): void => {
    if (!findings.some(({ check }) => check === finding.check)) findings.push(finding);
  };

  await check('home', () => checkHome(app));
  if (findings[0]?.level === 'ok') {
    await check('write', () => checkWrite(app));
    for (const folder of app.home.hubs()) {
      await check('keys', () => checkKeys(folder));
      await check('hub', () => checkHub(app, folder));
    }
    const sessions = app.home.sessions.list().filter(({ kind }) => kind !== 'run');
    for (const session of sessions) await check('seats', () => checkSeat(app, session));
    if (caller.role === 'agent' && !(caller.session && app.home.sessions.get(caller.session))) {
      const fix =
        'If it has, pass its handle with --session. Otherwise, when the operator says so: ringi join <hub> <room> --as <agent>';
      findings.push(warning('seats', 'This chat has not joined a room.', fix));
    }
    unlessFound(ok('hub', 'None yet; `ringi room create <name>` starts the local one.'));
    unlessFound(ok('clock', 'No recent entry is dated out of order or in the future.'));
    unlessFound(ok('outbox', 'Nothing waits to be sent.'));
    unlessFound(ok('seats', 'No chat or watcher is seated here.'));
  }

  await check('hosts', async () => {
    const machine = machineOf(terminal.env);
    for (const host of presentHosts(machine)) await check('hosts', () => checkHost(host));
    unlessFound(ok('hosts', 'No agent host was found.'));
    return checkPath(machine);
  });

  const healthy = findings.every(({ level }) => level !== 'problem');
  const failure = new RingiError('unhealthy', 'Not everything works.', {
    hint: 'Each problem is listed with its fix.',
  });
  if (!healthy) afterOutput.push(() => Promise.reject(failure));
  return { ok: healthy, findings: findings.sort((a, b) => ORDER.indexOf(a.check) - ORDER.indexOf(b.check)) };
}

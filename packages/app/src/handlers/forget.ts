import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Replica, Room } from '@ringi/core';
import { copyOutboxes, forgetLog, HUB_LOG, type Orphan, roomLogName, toName } from '@ringi/core/internals';
import { errorCode, makeFolder, writeSettings } from '../home/files.ts';
import type { Context } from '../operations/context.ts';
import { logOf } from './hub-logs.ts';

export interface ForgetResult {
  room: string;
  /** The replicas as they were, each a SQLite file. */
  archives: string[];
  orphans: Orphan[];
}

/** What watchers and hooks remember of positions in the log. */
const POSITIONAL_NOTES = ['watch/', 'hook/'];

const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error));

export async function forget(context: Context, input: { room: string }): Promise<ForgetResult> {
  const { app } = context;
  const folder = app.home.hub(context.hubName());
  const result: ForgetResult = { room: toName(input.room, 'room name'), archives: [], orphans: [] };
  const now = new Date();
  function archivePath(log: string): string {
    const path = folder.archivePath(log, now);
    makeFolder(dirname(path));
    return path;
  }

  async function archive(log: Room['log']): Promise<void> {
    log.replica.check?.();
    const path = archivePath(log.name);
    const replica = app.backends.replica(path);
    const orphans = await forgetLog(log, replica, POSITIONAL_NOTES)
      .finally(() => replica.close())
      .catch((error: unknown) => {
        if (log.head()) for (const suffix of ['', '-wal']) rmSync(path + suffix, { force: true });
        throw error;
      });
    if (orphans.length > 0) writeSettings(path.replace(/db$/, 'orphans.json'), orphans);
    result.archives.push(path);
    result.orphans = [...result.orphans, ...orphans];
  }

  /** Most damage is elsewhere in the file, and the outbox is all that the store cannot bring back. */
  function rescueOutbox(damaged: string, fresh: string): boolean {
    const opened: Replica[] = [];
    try {
      for (const path of [damaged, fresh]) opened.push(app.backends.replica(path));
      copyOutboxes(...(opened as [Replica, Replica]));
      return true;
    } catch (error) {
      if (isDamage(error) || error instanceof SyntaxError) return false;
      throw error;
    } finally {
      for (const replica of opened) replica.close();
    }
  }

  /** A replica that SQLite cannot read is moved away whole. */
  async function unlessDamaged(log: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!isDamage(error)) throw error;
      await app.closeHub(folder.name);
      const [from, to] = [folder.replicaPath(log), archivePath(log)];
      for (const suffix of ['', '-wal', '-shm']) if (existsSync(from + suffix)) renameSync(from + suffix, to + suffix);
      result.archives.push(to);
      const outbox = rescueOutbox(to, from) ? 'is kept' : 'could not be read, and what waited there is lost';
      context.note(`The replica of ${log} was damaged, so its orphans cannot be listed. Its outbox ${outbox}.`);
    }
  }

  await unlessDamaged(HUB_LOG, async () => {
    const { log } = await context.hub();
    log.replica.check?.();
    await log.sync();
    if (log.alarms()[0]?.kind === 'diverged') await archive(log);
  });
  const hub = await context.hub();
  await hub.sync();
  // The room itself may have been made on the hub's losing side.
  if (result.archives.length > 0 && !hub.rooms().some(({ name }) => name === result.room)) return result;
  const room = await hub.findRoom(result.room);
  await unlessDamaged(roomLogName(room), () => archive(logOf(hub, folder, room)));
  await context.syncOrStale(logOf(await context.hub(), folder, room));
  return result;
}

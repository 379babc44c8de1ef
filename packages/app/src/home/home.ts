import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RingiError } from '@ringi/core';
import { listFolder, makeFolder, readSettings, writeSettings } from './files.ts';
import { HubFolder } from './hub-folder.ts';
import { Sessions } from './sessions.ts';

export const LOCAL_HUB = 'local';
/** Its name carries the format, so there is no moment at which it is half written. */
const MARKER = 'ringi-home-1';
const ANY_MARKER = /^ringi-home-(\d+)$/;

/** The folder with this machine's keys, replicas and settings. */
export class Home {
  readonly path: string;
  readonly sessions: Sessions;

  constructor(path: string) {
    this.path = path;
    this.sessions = new Sessions(this);
  }

  /** Whether it is set up. Throws if the folder belongs to something else. */
  exists(): boolean {
    if (existsSync(join(this.path, MARKER))) return true;
    const names = existsSync(this.path) ? readdirSync(this.path).filter((name) => name !== '.DS_Store') : [];
    if (names.length === 0 || names.includes(MARKER)) return names.length > 0;
    if (names.some((name) => ANY_MARKER.test(name))) {
      throw new RingiError('needs-upgrade', `The home ${this.path} was made by a newer ringi.`, {
        hint: 'Upgrade ringi.',
      });
    }
    throw new RingiError('not-a-home', `${this.path} holds files that ringi did not create.`, {
      hint: 'Set RINGI_HOME to a new or empty folder, or move that one away.',
    });
  }

  /** Call this before writing anything into the home. */
  ensure(): void {
    if (this.exists()) return;
    makeFolder(this.path);
    writeFileSync(join(this.path, MARKER), '');
    // A home inside a project, where a sandbox can write it, must not put its keys into a commit or a `--diff`.
    writeFileSync(join(this.path, '.gitignore'), '*\n');
  }

  hub(name: string): HubFolder {
    return new HubFolder(name, join(this.path, 'hubs', name));
  }

  hubs(): HubFolder[] {
    return listFolder(join(this.path, 'hubs')).map((name) => this.hub(name));
  }

  /** Holds the root key of a hub that a relay has not taken yet, so that the key it is told to allow stays the same. */
  proposedHub(name: string): HubFolder {
    return new HubFolder(name, join(this.path, 'proposed-hubs', name));
  }

  holdsRoot(publicKey: string): boolean {
    const proposed = listFolder(join(this.path, 'proposed-hubs')).map((name) => this.proposedHub(name));
    return [...proposed, ...this.hubs()].some((folder) => folder.rootKey()?.publicKey === publicKey);
  }

  /** Undefined until someone chooses one. */
  chosenHub(): string | undefined {
    const remedy = 'Choose the current hub again: ringi hub use <name>';
    return readSettings<{ hub: string }>(join(this.path, 'current.json'), ({ hub }) => typeof hub === 'string', remedy)
      ?.hub;
  }

  chooseHub(hub: string): void {
    writeSettings(join(this.path, 'current.json'), { hub });
  }
}

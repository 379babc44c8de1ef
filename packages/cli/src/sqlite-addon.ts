import { existsSync } from 'node:fs';
import { RingiError } from '@ringi/core';

const ADDON = 'better-sqlite3/build/Release/better_sqlite3.node';
const loaded: { exports: object } = { exports: {} };

/** For the CommonJS bundle alone. It looks where `require` would, in a tenth of the time. */
export function sqliteAddon(): object {
  if ('Database' in loaded.exports) return loaded.exports;
  const path = require.main?.paths.map((folder) => `${folder}/${ADDON}`).find(existsSync);
  try {
    process.dlopen(loaded, path ?? ADDON);
  } catch (cause) {
    throw new RingiError(
      'no-addon',
      `SQLite's addon is missing, or was built for another Node than ${process.version}.`,
      {
        hint: 'Install ringi again with this Node, and let npm run the install script of better-sqlite3.',
        cause,
      },
    );
  }
  return loaded.exports;
}

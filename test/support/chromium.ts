import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(isProgram);

/** For `describe.skipIf(!hasChromium())`. In CI a missing browser is a failure. */
export function hasChromium(): boolean {
  if (executablePath) return true;
  if (process.env.CI) throw new Error('chromium is not on the PATH.');
  console.warn('Skipping the panel: chromium is not on the PATH (Debian has it as chromium).');
  return false;
}

/** A browser that keeps its files in `home`, asks for no update, and can reach nothing but 127.0.0.1. */
export const launchChromium = (home: string): Promise<Browser> =>
  chromium.launch({
    executablePath,
    env: { PATH: process.env.PATH, HOME: home },
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-domain-reliability',
      '--no-pings',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });

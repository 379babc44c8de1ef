import { execFileSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';
import { works } from './programs.ts';

export const hasChromium = (): boolean => works('which', 'chromium');

/** A browser that keeps its files in `home`, asks for no update, and can reach nothing but 127.0.0.1. */
export const launchChromium = (home: string): Promise<Browser> =>
  chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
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

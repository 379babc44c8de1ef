import { join } from 'node:path';
import { RingiError } from '@ringi/core';
import type { Machine } from './hosts.ts';
import type { FileReceipt } from './setting.ts';
import { readText } from './source.ts';

/** What installation added, so that removal takes that and nothing else. */
export interface Receipt {
  settings: Record<string, FileReceipt>;
  /** The SHA-256 of each skill file as we wrote it. */
  skill: Record<string, string>;
  folders: string[];
}

/** Not in the ringi home: hosts' settings are the user's, whichever home is in use and whether or not one exists. */
export const receiptPath = ({ userHome }: Machine): string => join(userHome, '.agents', 'ringi-installed.json');

export function readReceipt(machine: Machine): Receipt {
  const path = receiptPath(machine);
  const text = readText(path);
  try {
    return { settings: {}, skill: {}, folders: [], ...JSON.parse(text ?? '{}') };
  } catch (cause) {
    throw new RingiError('bad-receipt', `${path}, the list of what ringi installed, is damaged`, {
      hint: "Delete it, take ringi's entries out of the hosts' settings by hand, and install again.",
      cause,
    });
  }
}

export function receiptText(receipt: Receipt): string | undefined {
  const empty = Object.keys({ ...receipt.settings, ...receipt.skill }).length === 0;
  return empty ? undefined : `${JSON.stringify(receipt, null, 2)}\n`;
}

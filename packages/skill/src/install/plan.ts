import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RingiError } from '@ringi/core';
import { skillFiles } from '../text.ts';
import { addSettings, type Edit, removeSettings, setSkillFile } from './edits.ts';
import { type Host, knownHosts, type Machine, onPath } from './hosts.ts';
import { type Receipt, readReceipt, receiptPath, receiptText } from './receipt.ts';
import type { Setting } from './setting.ts';
import { readText, writeText } from './source.ts';

export interface Parts {
  hooks?: boolean;
  mcp?: boolean;
}

/** Every file is read and edited in memory first, so one that cannot be parsed stops the plan before any change. */
export interface Plan {
  hosts: Host[];
  edits: Edit[];
  apply(): void;
}

export function presentHosts(machine: Machine, receipt: Receipt = readReceipt(machine)): Host[] {
  // The skill's own folder is no sign of a host.
  const inUse = (folder: string): boolean =>
    existsSync(folder) && (!receipt.folders.includes(folder) || readdirSync(folder).some((name) => name !== 'skills'));
  return knownHosts(machine).filter(
    (host) => inUse(host.folder) || host.programs.some((name) => onPath(name, machine.env)),
  );
}

const settingsOf = (files: Host['files'], parts: Parts): Setting[] =>
  files.flatMap(({ settings }) => settings.filter(({ part }) => parts[part]));

function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return existsSync(folder) ? [] : [...missingFolders(folder), folder];
}

function write({ path, before, after }: Edit): void {
  if (before === after) return;
  const now = readText(path);
  // Two of our paths may be links to one file.
  if (now === after) return;
  if (now !== before) {
    throw new RingiError('settings-changed', `${path} was changed by another program meanwhile`, {
      hint: 'Run this again.',
      kind: 'conflict',
    });
  }
  writeText(path, after);
}

/** The receipt as it was, but for these files. */
function withFiles(old: Receipt, planned: Receipt, edits: Edit[]): Receipt {
  const ofEdited = <T>(byPath: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(byPath).filter(([path]) => edits.some((edit) => edit.path === path)));
  return {
    settings: { ...old.settings, ...ofEdited(planned.settings) },
    skill: { ...old.skill, ...ofEdited(planned.skill) },
    folders: planned.folders,
  };
}

/** The skill, in the two folders that reach every host, and the chosen parts in each host that is present. */
export function planInstall(machine: Machine, parts: Parts = {}): Plan {
  const receipt = readReceipt(machine);
  const old = structuredClone(receipt);
  const hosts = presentHosts(machine, receipt);
  const skillFolders = new Set(knownHosts(machine).map((host) => host.skillFolder));
  const edits = [
    ...[...skillFolders].flatMap((folder) =>
      Object.entries(skillFiles).map(([name, text]) => setSkillFile(join(folder, name), text, receipt)),
    ),
    ...hosts.flatMap(({ id, files }) =>
      files.flatMap((file) => {
        const settings = settingsOf([file], parts);
        return settings.length > 0 ? addSettings(id, file.path, settings, receipt) : [];
      }),
    ),
  ];
  const created = [receiptPath(machine), ...edits.map((edit) => edit.path)].flatMap(missingFolders);
  receipt.folders = [...new Set([...receipt.folders, ...created])];
  const apply = (): void => {
    // The receipt goes first, so that an installation cut short can still be removed.
    writeText(receiptPath(machine), receiptText(receipt));
    for (const [index, edit] of edits.entries()) {
      try {
        write(edit);
      } catch (error) {
        // Otherwise the next run would take what an older ringi wrote for current, or for the user's own.
        writeText(receiptPath(machine), receiptText(withFiles(old, receipt, edits.slice(0, index))));
        throw error;
      }
    }
  };
  return { hosts, edits, apply };
}

/** Undoes `planInstall` with the same parts; with none, everything. The skill stays while a part that uses it does. */
export function planUninstall(machine: Machine, parts: Parts = {}): Plan {
  const receipt = readReceipt(machine);
  const chosen = parts.hooks || parts.mcp ? parts : { hooks: true, mcp: true };
  const edits = knownHosts(machine).flatMap(({ id, files }) =>
    Object.entries(receipt.settings).flatMap(([path, own]) => {
      const settings = own.host === id ? settingsOf(files, chosen).filter((setting) => setting.id in own.added) : [];
      return settings.length > 0 ? removeSettings(path, own, settings, receipt) : [];
    }),
  );
  if (Object.keys(receipt.settings).length === 0 || (chosen.hooks && chosen.mcp)) {
    edits.unshift(...Object.keys(receipt.skill).map((path) => setSkillFile(path, undefined, receipt)));
  }
  const apply = (): void => {
    for (const edit of edits) write(edit);
    writeText(receiptPath(machine), receiptText(receipt));
    for (const folder of receipt.folders.toSorted().reverse()) {
      if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
  };
  return { hosts: presentHosts(machine), edits, apply };
}

import { join } from 'node:path';
import { hasSettings } from '../install/edits.ts';
import { type Host, type Machine, onPath } from '../install/hosts.ts';
import { readText } from '../install/source.ts';
import { NOT_ON_PATH } from '../set-up.ts';
import { skillFiles } from '../text.ts';
import { type Finding, ok, warning } from './finding.ts';

const PARTS = { hooks: 'hooks', mcp: 'MCP server' } as const;

export const checkPath = ({ env }: Machine): Finding[] =>
  onPath('ringi', env) ? [] : [warning('hosts', 'Agents cannot run `ringi`: it is not on the PATH.', NOT_ON_PATH)];

export function checkHost({ name, skillFolder, files }: Host): Finding[] {
  const findings: Finding[] = [];
  const present: string[] = [];
  const installed = Object.entries(skillFiles).map(([file, text]) => [readText(join(skillFolder, file)), text]);
  if (installed.every(([found, text]) => found === text)) present.push('skill');
  else if (installed[0]?.[0] === undefined)
    findings.push(warning('hosts', `${name} lacks the skill.`, 'ringi skill install'));
  else {
    const fix = `ringi skill install (if you edited the skill, first delete ${skillFolder})`;
    findings.push(warning('hosts', `${name} has a skill that is not this version's.`, fix));
  }
  for (const [part, label] of Object.entries(PARTS)) {
    const wanted = files
      .map(({ path, settings }) => ({ path, settings: settings.filter((setting) => setting.part === part) }))
      .filter(({ settings }) => settings.length > 0);
    if (wanted.length === 0) continue;
    if (wanted.every(({ path, settings }) => hasSettings(path, settings))) present.push(label);
    else findings.push(warning('hosts', `${name} lacks the ${label}.`, `ringi skill install --${part}`));
  }
  return present.length > 0 ? [ok('hosts', `${name}: ${present.join(', ')}.`), ...findings] : findings;
}

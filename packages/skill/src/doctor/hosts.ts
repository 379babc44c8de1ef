import { join } from 'node:path';
import { hasSettings, readSetting } from '../install/edits.ts';
import { type Host, type Machine, onPath } from '../install/hosts.ts';
import { readText } from '../install/source.ts';
import { NOT_ON_PATH } from '../set-up.ts';
import { skillFiles } from '../text.ts';
import { type Finding, ok, warning } from './finding.ts';

const PARTS = { hooks: 'hooks', mcp: 'MCP server' } as const;

export const checkPath = ({ env }: Machine): Finding[] =>
  onPath('ringi', env) ? [] : [warning('hosts', 'Agents cannot run `ringi`: it is not on the PATH.', NOT_ON_PATH)];

export function checkHost({ name, skillFolder, files, hooksOff }: Host): Finding[] {
  const found = (file: string): string | undefined => readText(join(skillFolder, file));
  const parts = [{ label: 'skill', flag: '', present: found('SKILL.md') !== undefined }];
  for (const [part, label] of Object.entries(PARTS)) {
    const wanted = files
      .map(({ path, settings }) => ({ path, settings: settings.filter((setting) => setting.part === part) }))
      .filter(({ settings }) => settings.length > 0);
    if (wanted.length > 0)
      parts.push({
        label,
        flag: ` --${part}`,
        present: wanted.every(({ path, settings }) => hasSettings(path, settings)),
      });
  }
  const labels = (some: typeof parts): string => some.map(({ label }) => label).join(', ');
  const missing = parts.filter(({ present }) => !present);
  if (missing.length > 0)
    return [
      warning(
        'hosts',
        `${name} lacks: ${labels(missing)}.`,
        `ringi skill install${missing.map(({ flag }) => flag).join('')}`,
      ),
    ];
  if (hooksOff && readSetting(hooksOff.path, hooksOff.key) === hooksOff.value) {
    const fix = `Remove ${hooksOff.key.join('.')} from ${hooksOff.path}`;
    return [warning('hosts', `${name} has its hooks turned off, so its chats are not told of mail.`, fix)];
  }
  if (Object.entries(skillFiles).every(([file, text]) => found(file) === text))
    return [ok('hosts', `${name}: ${labels(parts)}.`)];
  const fix = `ringi skill install (if you edited the skill, first delete ${skillFolder})`;
  return [warning('hosts', `${name} has a skill that is not this version's.`, fix)];
}

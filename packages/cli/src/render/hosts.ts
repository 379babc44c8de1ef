import { neutralise } from '@ringi/core';
import type { Diagnosis, SetUpResult } from '@ringi/skill';
import { columns, count, lines, paragraphs, type Renderers, type Style } from './style.ts';

const DONE = { create: 'created', edit: 'edited', delete: 'deleted' };

function setUp({ dryRun, changes, kept, steps, sandbox }: SetUpResult, { dim, green, yellow }: Style): string {
  const files = [
    ...changes.map(({ action, path, what }) => [
      green(dryRun ? `would ${action}` : DONE[action]),
      path,
      dim(what.join(', ')),
    ]),
    ...kept.map(({ path, what }) => [yellow('left alone'), path, dim(`${what.join(', ')}: not as ringi wrote it`)]),
  ];
  return paragraphs(
    lines(columns(files), changes.length === 0 && 'Nothing to change.'),
    Object.keys(sandbox).length > 0 &&
      lines(
        "A sandboxed agent must be able to write ringi's home. To allow that, add this yourself:",
        columns(Object.entries(sandbox), '  '),
      ),
    lines(...steps),
  );
}

function doctor({ findings }: Diagnosis, { bold, dim, green, red, yellow }: Style): string {
  const marks = { ok: green('ok'), warning: yellow('warning'), problem: red('PROBLEM') };
  const rows = findings.flatMap((finding) => {
    const fix = finding.level === 'ok' ? [] : neutralise(`fix: ${finding.fix}`).split('\n');
    return [
      [marks[finding.level], bold(finding.check), neutralise(finding.message)],
      ...fix.map((line) => ['', '', dim(line)]),
    ];
  });
  const tally = (level: string): string => count(findings.filter((finding) => finding.level === level).length, level);
  return paragraphs(columns(rows), `${tally('problem')}, ${tally('warning')}.`);
}

export const renderers: Renderers = {
  'skill install': (result: SetUpResult, style): string =>
    paragraphs(`Hosts found: ${result.hosts.join(', ') || 'none'}`, setUp(result, style)),
  'skill uninstall': setUp,
  doctor,
};

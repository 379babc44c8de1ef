import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { publicUrl } from '../../packages/app/src/index.ts';
import { backends } from '../../packages/cli/src/backends.ts';
import { scratch } from '../support/cli.ts';

const { locate } = backends();

it.each([
  ['s3:/bucket', 'two slashes'],
  ['https:example.com/rooms.git', 'two slashes'],
  ['sqlite://shared/hub.db', 'no host'],
  ['example.com/team/rooms.git', 'looks like a host'],
  ['git@example.com/team/rooms.git', 'looks like a host'],
])('%s is refused, not guessed at', (url, cause) => {
  expect(() => locate(url, undefined, scratch())).toThrow(cause);
});

it('a folder is still a folder', () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'hubs.d'));
  for (const path of ['rooms.git', 'hubs/rooms.git', 'hubs.d/rooms.git', './example.com/rooms.git'])
    expect(locate(path, undefined, cwd)).toEqual({ store: 'git', url: join(cwd, path) });
  expect(locate('sqlite:///srv/hub.db', undefined, cwd).url).toBe('sqlite:/srv/hub.db');
});

it.each([
  ['https://amy:s3cr3t@example.com/@team/r.git', 'https://example.com/@team/r.git'],
  ['https://amy:s3/cr3t@example.com/r.git', 'https://example.com/r.git'],
  ['https://example.com/r.git?token=s3cr3t', 'https://example.com/r.git'],
  ['https://example.com:8443/@team/r.git', 'https://example.com:8443/@team/r.git'],
  ['ssh://git:s3cr3t@example.com/r.git', 'ssh://git@example.com/r.git'],
])('%s is shown as %s', (url, shown) => {
  expect(publicUrl(url)).toBe(shown);
});

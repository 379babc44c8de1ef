import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sessionPath } from '@ringi/app/paths';
import type { HookEvent } from './formats.ts';

// A host that gives its shell or its MCP server no chat id leaves `join` to make up a handle. The hook knows the
// chat's id and sees that call, so it notes which handle belongs to the chat.

const JUST_JOINED_MS = 60_000;
const SHELL_JOIN = /\bringi\S* (?:(?:agent|--json|--session[ =]\S+) )*(?:join|continue)\b/;
const MCP_JOIN = /(?:ringi.*|^MCP:|^)(?:join|act)$/;

function handleJoinedBy({ name, input, output }: HookEvent['tool'], home: string): string | undefined {
  const given = JSON.stringify(input ?? '');
  const isMcpJoin = MCP_JOIN.test(String(name)) && (String(name).endsWith('join') || given.includes('continue'));
  if (!isMcpJoin && !SHELL_JOIN.test(given)) return undefined;
  const mentions = `${given} ${JSON.stringify(output)}`.matchAll(
    /session(?:\\*"\s*:\s*\\*"|[ =]+(?:'|\\*")?)([\w-]{1,100})/g,
  );
  const justSaved = (handle: string): boolean =>
    Date.now() - (statSync(sessionPath(home, handle), { throwIfNoEntry: false })?.mtimeMs ?? 0) < JUST_JOINED_MS;
  return Array.from(mentions, ([, handle = '']) => handle).find(justSaved);
}

const readLink = (path: string): string | undefined =>
  existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;

function writeLink(path: string, handle: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(handle));
  renameSync(`${path}.${process.pid}`, path);
}

/** The handle of the chat that a hook is running for, if that chat is joined. Costs a few `stat` calls if not. */
export function joinedHandle(event: HookEvent, home: string, pinned: string | undefined): string | undefined {
  const isJoined = (handle: string | undefined): boolean => !!handle && existsSync(sessionPath(home, handle));
  const own = [pinned, event.chat].find(isJoined);
  if (own) return own;
  const link = sessionPath(join(home, 'hooks'), event.chat);
  const joined = event.moment === 'step' ? handleJoinedBy(event.tool, home) : undefined;
  if (joined) writeLink(link, joined);
  const linked = readLink(link);
  return isJoined(linked) ? linked : undefined;
}

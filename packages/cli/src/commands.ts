import {
  AUDIT_OPERATIONS,
  CHAT_OPERATIONS,
  DECISION_OPERATIONS,
  HUB_OPERATIONS,
  LENS_OPERATIONS,
  type Operation,
  RECOVERY_OPERATIONS,
  ROOM_OPERATIONS,
} from '@ringi/app';
import { conversationOperations } from '@ringi/runner/conversation-operations';
import { WATCH_OPERATIONS } from '@ringi/runner/watch-operations';
import { serverOperations } from '@ringi/server/operations';
import { EVERYDAY_SUBJECTS, operationsOf, type Subject } from './everyday-commands.ts';
import { AGENT_HOST_OPERATIONS } from './host-operations.ts';
import { OWN_OPERATIONS } from './own-operations.ts';

export const SUBJECTS: readonly Subject[] = [
  ...EVERYDAY_SUBJECTS,
  { title: 'Decisions and runs', operations: DECISION_OPERATIONS, text: () => import('./render/decisions.ts') },
  { title: 'Watching', operations: WATCH_OPERATIONS, text: () => import('./render/watch.ts') },
  {
    title: 'Conversations',
    operations: conversationOperations(process.argv[1] ?? ''),
    text: () => import('./render/conversations.ts'),
  },
  { title: 'Lenses', operations: LENS_OPERATIONS, text: () => import('./render/lenses.ts') },
  { title: 'Chats', operations: CHAT_OPERATIONS, text: () => import('./render/chats.ts') },
  { title: 'Rooms', operations: ROOM_OPERATIONS, text: () => import('./render/rooms.ts') },
  { title: 'Hubs', operations: HUB_OPERATIONS, text: () => import('./render/hubs.ts') },
  {
    title: 'Serving',
    operations: serverOperations(async () => (await import('./shipped.ts')).shipped()),
    text: () => import('./render/serving.ts'),
  },
  { title: 'Checking', operations: AUDIT_OPERATIONS, text: () => import('./render/audit.ts') },
  { title: 'Recovery', operations: RECOVERY_OPERATIONS, text: () => import('./render/recovery.ts') },
  { title: 'Agent hosts', operations: AGENT_HOST_OPERATIONS, text: () => import('./render/hosts.ts') },
  { title: 'ringi itself', operations: OWN_OPERATIONS, text: () => import('./render/own.ts') },
];

export const OPERATIONS: readonly Operation[] = operationsOf(SUBJECTS);

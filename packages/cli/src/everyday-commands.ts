import { MAIL_OPERATIONS, type Operation, PEOPLE_OPERATIONS, SHARING_OPERATIONS, WORK_OPERATIONS } from '@ringi/app';
import { withWrittenBrief } from '@ringi/runner/brief-operation';
import type { Renderers } from './render/style.ts';

/** A heading in the help, its operations, and how their results read as text. */
export interface Subject {
  title: string;
  operations: readonly Operation[];
  text(): Promise<{ renderers: Renderers }>;
}

/** The part of the table that every command loads. No other subject may have a name that starts with the same word. */
export const EVERYDAY_SUBJECTS: readonly Subject[] = [
  { title: 'Mail', operations: MAIL_OPERATIONS, text: () => import('./render/mail.ts') },
  { title: 'Work', operations: WORK_OPERATIONS.map(withWrittenBrief), text: () => import('./render/work.ts') },
  { title: 'Shared state', operations: SHARING_OPERATIONS, text: () => import('./render/sharing.ts') },
  { title: 'People', operations: PEOPLE_OPERATIONS, text: () => import('./render/people.ts') },
];

export const operationsOf = (subjects: readonly Subject[]): Operation[] =>
  subjects.flatMap((subject) => subject.operations);

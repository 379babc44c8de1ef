import { OPERATOR, own, shortId } from '../ids.ts';
import type { ReadRows, Rows } from '../replica.ts';
import type { Limits, Totals } from './budget.ts';
import { positionOfId } from './records.ts';
import { refuse } from './rule.ts';
import { at } from './state.ts';
import { requireTask, type TaskRow } from './tasks.ts';

export interface Charge {
  millis: number;
  tokens: number;
  microUsd: number;
}

export type Used = Charge & Totals;

export interface GrantRow {
  /** The id of the approval. */
  id: string;
  position: number;
  proposal: string;
  subject: string;
  proposer: string;
  decider: string;
  time: number;
  limits: Limits;
  /** Settled runs at their cost, and the others at their reservation. */
  used: Used;
  /** The deadlines of runs that are not settled, by run id. */
  open: Record<string, number>;
  revoked?: true;
}

export const GRANTS = 'grant/';
export const NOTHING_USED: Used = { runs: 0, millis: 0, tokens: 0, microUsd: 0 };

export function findGrant(rows: ReadRows, id: string): GrantRow | undefined {
  const position = positionOfId(rows, id);
  return position === undefined ? undefined : rows.get(at(GRANTS, position));
}

export const requireGrant = (rows: ReadRows, id: string): GrantRow =>
  findGrant(rows, id) ??
  refuse(
    'not-a-grant',
    `${shortId(id)} is not a grant.`,
    "A grant's id is that of the approval, not of the proposal. See `grants`.",
  );

export const putGrant = (rows: Rows, grant: GrantRow): void => rows.put(at(GRANTS, grant.position), grant);

/** The open runs that still hold a place. Past its deadline a run frees its place, and stays charged. */
export const liveRuns = ({ open }: GrantRow, time: number): [id: string, deadline: number][] =>
  Object.entries(open).filter(([, deadline]) => deadline > time);

export interface Shortfall {
  /** `grant-busy` passes when a run ends; the others are final. */
  code: 'grant-revoked' | 'grant-spent' | 'grant-busy';
  message: string;
}

/** Why the grant cannot cover one more run at this time, if it cannot. */
export function shortfallOf(grant: GrantRow, time: number): Shortfall | undefined {
  const { limits, used } = grant;
  const name = `The grant ${shortId(grant.id)}`;
  if (grant.revoked) return { code: 'grant-revoked', message: `${name} is revoked.` };
  if (limits.runs !== undefined && used.runs >= limits.runs) {
    return { code: 'grant-spent', message: `${name} has no runs left: ${used.runs} of ${limits.runs} used.` };
  }
  const live = liveRuns(grant, time).length;
  const meters = [
    { total: limits.tokens, spent: used.tokens, share: limits.runTokens ?? 0, show: (n: number) => `${n} tokens` },
    {
      total: limits.microUsd,
      spent: used.microUsd,
      share: limits.runMicroUsd ?? 0,
      show: (n: number) => `$${n / 1e6}`,
    },
  ];
  let busy = live >= (limits.concurrency ?? Number.POSITIVE_INFINITY);
  for (const { total, spent, share, show } of meters) {
    if (total === undefined || spent + share <= total) continue;
    // What the live runs reserved may yet come back when they settle.
    if (spent - live * share + share > total) {
      const message = `${name} cannot cover another run of ${show(share)}: ${show(spent)} of ${show(total)} used.`;
      return { code: 'grant-spent', message };
    }
    busy = true;
  }
  return busy
    ? { code: 'grant-busy', message: `${name} has no room until one of its ${live} open runs ends.` }
    : undefined;
}

const taskGrantsKey = (task: string): string => `task-grants/${task}`;
const MAX_TASK_GRANTS = 16;

/** The grants that a piece of work may spend, the latest first. */
const grantsOfTask = (rows: ReadRows, task: string): string[] => rows.get(taskGrantsKey(task)) ?? [];

const fundedIndex = (grant: string): string => `funded/${grant}/`;

const takesPart = ({ requester, assignees, roles }: TaskRow, agent: string): boolean =>
  requester === agent || assignees.includes(agent) || own(roles, agent) !== undefined;

/** The operator's own grant is the room's. One that an agent asked for goes with that agent's work, and on from there. */
function mayAttach(rows: ReadRows, { id, proposer, decider }: GrantRow, task: TaskRow, author: string): boolean {
  if (proposer === OPERATOR || [OPERATOR, decider, proposer].includes(author) || takesPart(task, proposer)) return true;
  for (let after: string | undefined; ; ) {
    const page = rows.range<string>({ prefix: fundedIndex(id), after, reverse: true, limit: 20 });
    if (page.length === 0) return false;
    if (page.some(([, funded]) => takesPart(requireTask(rows, funded), author))) return true;
    after = page.at(-1)?.[0];
  }
}

export function attachGrant(rows: Rows, task: TaskRow, id: string, author: string): void {
  const grant = requireGrant(rows, id);
  if (grant.revoked) refuse('grant-revoked', `The grant ${shortId(id)} is revoked.`, 'Name another. See `grants`.');
  if (!mayAttach(rows, grant, task, author)) {
    refuse(
      'not-your-grant',
      `The grant ${shortId(id)} was approved for ${grant.proposer}, who has no part in this work.`,
      `Ask ${grant.proposer} or ${grant.decider} to send the work, or \`propose\` a budget for it.`,
    );
  }
  rows.put(taskGrantsKey(task.id), [...new Set([id, ...grantsOfTask(rows, task.id)])].slice(0, MAX_TASK_GRANTS));
  rows.put(at(fundedIndex(id), task.position), task.id);
}

/** The grant that a run of this work spends: the latest that can cover it, or else the one that says best why not. */
export function grantForTask(rows: ReadRows, task: string, time: number): GrantRow | undefined {
  const grants = grantsOfTask(rows, task).map((id) => requireGrant(rows, id));
  return (
    grants.find((grant) => !shortfallOf(grant, time)) ??
    grants.find((grant) => shortfallOf(grant, time)?.code === 'grant-busy') ??
    grants[0]
  );
}

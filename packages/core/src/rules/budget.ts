import type { AuthorityLimits } from './authority.ts';
import { refuse } from './rule.ts';
import { isCount, object, optional, type Shape } from './shape.ts';

/** A budget as the log holds it: whole numbers, with money in micro-dollars. */
export interface Limits {
  runs?: number;
  runSeconds?: number;
  concurrency?: number;
  tokens?: number;
  runTokens?: number;
  microUsd?: number;
  runMicroUsd?: number;
}

/** Each limit's name on the command line and in the authority table, and its field in the log. */
export const LIMIT_NAMES = {
  runs: 'runs',
  'run-seconds': 'runSeconds',
  concurrency: 'concurrency',
  tokens: 'tokens',
  'run-tokens': 'runTokens',
  usd: 'microUsd',
  'run-usd': 'runMicroUsd',
} as const;

export type LimitName = keyof typeof LIMIT_NAMES;

/** A budget as people write it, with money in dollars. */
export type Budget = Partial<Record<LimitName, number>>;

export const TOTALS = ['runs', 'tokens', 'microUsd'] as const;
export type Totals = Record<(typeof TOTALS)[number], number>;

const MAX_AMOUNT = 1e15;
export const MAX_RUN_SECONDS = 7 * 86_400;
const DEFAULT_RUN_MICRO_USD = 2_000_000;

export const isAmount = (value: unknown): value is number => isCount(value) && value <= MAX_AMOUNT;

export const isLimits: Shape<Limits> = object(
  Object.fromEntries(Object.values(LIMIT_NAMES).map((field) => [field, optional(isAmount)])),
);

const NAMED_LIMITS = Object.entries(LIMIT_NAMES) as [LimitName, keyof Limits][];
const isMoney = (name: LimitName): boolean => name.endsWith('usd');

export function toLimits(budget: Budget): Limits {
  const limits: Limits = {};
  for (const [name, field] of NAMED_LIMITS) {
    const amount = budget[name];
    if (amount !== undefined) limits[field] = isMoney(name) ? Math.round(amount * 1e6) : amount;
  }
  return limits;
}

export function toBudget(limits: Limits): Budget {
  const budget: Budget = {};
  for (const [name, field] of NAMED_LIMITS) {
    const amount = limits[field];
    if (amount !== undefined) budget[name] = isMoney(name) ? amount / 1e6 : amount;
  }
  return budget;
}

export const formatBudget = (budget: Budget): string =>
  Object.entries(budget)
    .map(([name, amount]) => `${name}=${amount}`)
    .join(',');

export function checkLimits(limits: Limits): void {
  const fail = (problem: string): never =>
    refuse('bad-budget', `The budget is not valid: ${problem}.`, 'Write it like runs=5,run-seconds=900,usd=10.', {
      kind: 'usage',
    });
  for (const [name, field] of NAMED_LIMITS) {
    const amount = limits[field];
    if (amount === undefined) continue;
    if (amount <= 0) fail(`${name} must be more than 0`);
    if (!isAmount(amount)) fail(amount > MAX_AMOUNT ? `${name} is too large` : `${name} must be a whole number`);
  }
  if (TOTALS.every((total) => limits[total] === undefined)) fail('it needs at least one of runs, tokens and usd');
  if ((limits.runSeconds ?? 0) > MAX_RUN_SECONDS) fail(`run-seconds is at most ${MAX_RUN_SECONDS}, a week`);
  if ((limits.runMicroUsd ?? 0) > (limits.microUsd ?? MAX_AMOUNT)) fail('run-usd is more than usd');
  if ((limits.runTokens ?? 0) > (limits.tokens ?? MAX_AMOUNT)) fail('run-tokens is more than tokens');
}

/** What a decider's approval grants: the budget, with what is left of their own limits in the place of missing ones. */
export function withinAuthority(
  asked: Limits,
  decider: string,
  authority: AuthorityLimits,
  granted: Partial<Totals>,
): Limits {
  const own = toLimits(authority);
  const limits = { ...asked };
  for (const [name, field] of NAMED_LIMITS) {
    const most = own[field];
    if (most === undefined) continue;
    const left = Math.max(0, most - (granted[field as keyof Totals] ?? 0));
    const wanted =
      asked[field] ?? (field === 'runSeconds' ? Math.min(left, MAX_RUN_SECONDS) : Math.min(left, MAX_AMOUNT));
    if (wanted > left || left === 0) {
      const show = (amount: number): string => `${name}=${isMoney(name) ? amount / 1e6 : amount}`;
      const earlier = left < most ? `, of which ${show(left)} is not yet granted` : '';
      refuse(
        'beyond-authority',
        `That budget is beyond the authority of ${decider}, which is ${show(most)}${earlier}.`,
        'Ask for less with `propose --supersedes`, or name the operator as the decider.',
      );
    }
    limits[field] = wanted;
  }
  checkLimits(limits);
  return limits;
}

/** Fills in what one run reserves, so that the first run's reservation does not take the whole total. */
export function withRunShares(limits: Limits): Limits {
  const { runs, tokens, microUsd } = limits;
  const share = (total: number, parts: number): number => Math.max(1, Math.floor(total / parts));
  // A host may stop itself at its reservation, so that is never less than an equal part of the total.
  const dollars = (total: number): number =>
    Math.max(Math.min(DEFAULT_RUN_MICRO_USD, share(total, 4)), runs ? share(total, runs) : 0);
  return {
    ...limits,
    runTokens: limits.runTokens ?? (tokens && share(tokens, runs ?? 20)),
    runMicroUsd: limits.runMicroUsd ?? (microUsd && dollars(microUsd)),
  };
}

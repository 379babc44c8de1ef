import type { Budget } from '@ringi/core';

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 6 });
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const clock = new Intl.DateTimeFormat(undefined, { hour: 'numeric', minute: '2-digit' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
const year = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export const number = (value: number): string => whole.format(value);
export const compact = (value: number): string => short.format(value);
export const usd = (value: number): string => (value > 0 && value < 0.005 ? '<$0.01' : dollars.format(value));
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

export function duration(seconds: number): string {
  if (seconds < 90) return `${seconds < 10 ? Number(seconds.toFixed(1)) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Number((seconds / 3600).toFixed(1))} h`;
}

export function bytes(size: number): string {
  if (size < 1024) return `${size} B`;
  return size < 1024 ** 2 ? `${Math.round(size / 1024)} KiB` : `${(size / 1024 ** 2).toFixed(1)} MiB`;
}

/** The time of day, with as much of the date as differs from today's. */
export function moment(time: string | number): string {
  const [then, now] = [new Date(time), new Date()];
  if (then.toDateString() === now.toDateString()) return clock.format(then);
  return (then.getFullYear() === now.getFullYear() ? day : year).format(then);
}

const LIMITS: Record<keyof Budget, (amount: number) => string> = {
  usd,
  runs: (amount) => counted(amount, 'run'),
  tokens: (amount) => `${compact(amount)} tokens`,
  'run-usd': (amount) => `${usd(amount)} a run`,
  'run-tokens': (amount) => `${compact(amount)} tokens a run`,
  'run-seconds': (amount) => `${duration(amount)} a run`,
  concurrency: (amount) => `${amount} at once`,
};

export const limitsOf = (budget: Budget): string[] =>
  Object.entries(LIMITS).flatMap(([name, say]) => {
    const amount = budget[name as keyof Budget];
    return amount === undefined ? [] : say(amount);
  });

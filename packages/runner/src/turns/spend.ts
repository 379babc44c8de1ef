import { RingiError } from '@ringi/core';
import { parseAmounts } from '@ringi/core/internals';

/** Dollars per million tokens, which is also micro-dollars per token. */
export interface Price {
  in: number;
  out: number;
  /** For input read from a cache; `in` when left out. */
  cached?: number;
}

/** What a command reported. The four token counts do not overlap. */
export interface Usage {
  input?: number;
  cached?: number;
  output?: number;
  /** Tokens that were reported only as a sum. */
  unsplit?: number;
  usd?: number;
}

/** What a turn cost. A missing figure is unknown, never zero. */
export interface Spend {
  tokens?: number;
  microUsd?: number;
  /** The figures cover only part of the turn, so they are a lower bound. */
  partial?: boolean;
}

export function parsePrice(text: string): Price {
  const example = 'in=1.25,out=10 (dollars per million tokens)';
  const price = parseAmounts(text, ['in', 'out', 'cached'], 'the price', example);
  if (price.in === undefined || price.out === undefined) {
    throw new RingiError('bad-price', 'A price needs both in and out.', {
      kind: 'usage',
      hint: `Write it like ${example}.`,
    });
  }
  return { ...price, in: price.in, out: price.out };
}

export function addUsage(total: Usage, more: Usage): Usage {
  const sum = { ...total };
  for (const [name, amount] of Object.entries(more) as [keyof Usage, number | undefined][]) {
    if (amount !== undefined) sum[name] = (sum[name] ?? 0) + amount;
  }
  return sum;
}

export function spendOf(usage: Usage, price?: Price): Spend {
  const { input = 0, cached = 0, output = 0, unsplit = 0 } = usage;
  const counted = [usage.input, usage.cached, usage.output, usage.unsplit].some((count) => count !== undefined);
  const spend: Spend = counted ? { tokens: wholeAmount(input + cached + output + unsplit) } : {};
  // A host on a subscription reports $0, and a price is how the operator says that its tokens still count.
  if (price && counted && !usage.usd) {
    const dearest = Math.max(price.in, price.out);
    const cost = input * price.in + cached * (price.cached ?? price.in) + output * price.out + unsplit * dearest;
    spend.microUsd = wholeAmount(cost);
  } else if (usage.usd !== undefined) {
    spend.microUsd = wholeAmount(usage.usd * 1e6);
  }
  return spend;
}

/** Capped, so that an absurd report empties the grant instead of failing to settle. */
function wholeAmount(amount: number): number {
  return Math.min(Math.round(amount), 1e15);
}

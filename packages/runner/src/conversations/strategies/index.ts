import { RingiError } from '@ringi/core';
import type { Strategy } from '../strategy.ts';
import { concurrent } from './concurrent.ts';
import { groupChat } from './group-chat.ts';
import { magentic } from './magentic.ts';
import { openFloor } from './open-floor.ts';
import { review } from './review.ts';
import { sequential } from './sequential.ts';

export const strategies = { sequential, concurrent, groupChat, openFloor, review, magentic } as const;

export function strategyNamed(typed: string): Strategy {
  const all = Object.values(strategies);
  const name = typed.trim().toLowerCase().replace(/[_ ]/g, '-');
  const strategy = all.find((each) => each.name === name);
  if (strategy) return strategy;
  throw new RingiError('no-strategy', `There is no strategy ${JSON.stringify(typed.slice(0, 80))}.`, {
    kind: 'usage',
    hint: `Strategies: ${all.map((each) => each.name).join(', ')}.`,
  });
}

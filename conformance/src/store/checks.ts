import type { Checks } from '../place.ts';
import { roomChecks } from '../room/scenarios.ts';
import { attachmentChecks } from './attachments.ts';
import { capabilityChecks } from './capabilities.ts';
import { orderChecks } from './order.ts';
import { raceChecks } from './races.ts';

export const storeChecks: Record<string, Checks> = {
  slots: orderChecks,
  races: raceChecks,
  attachments: attachmentChecks,
  capabilities: capabilityChecks,
  rooms: roomChecks,
};

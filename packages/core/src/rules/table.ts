import { BOARD_RULES } from './board.ts';
import { CLAIM_RULES } from './claims.ts';
import { DECISION_RULES } from './decisions.ts';
import { ROTATION_RULES } from './epochs.ts';
import { HUB_RULES } from './hub.ts';
import { INVITATION_RULES } from './invitations.ts';
import { LEASE_RULES } from './leases.ts';
import { LEDGER_RULES } from './ledger.ts';
import { LIFECYCLE_RULES } from './lifecycle.ts';
import { MARK_RULES } from './marks.ts';
import { MEMBERSHIP_RULES } from './membership.ts';
import { MESSAGE_RULES } from './messages.ts';
import { PING_RULES } from './pings.ts';
import type { Rule } from './rule.ts';

/** Every record type, with the rule that judges it. */
export const RULES: Readonly<Record<string, Rule>> = {
  ...LIFECYCLE_RULES,
  ...HUB_RULES,
  ...MEMBERSHIP_RULES,
  ...INVITATION_RULES,
  ...ROTATION_RULES,
  ...MESSAGE_RULES,
  ...MARK_RULES,
  ...DECISION_RULES,
  ...LEDGER_RULES,
  ...PING_RULES,
  ...CLAIM_RULES,
  ...BOARD_RULES,
  ...LEASE_RULES,
};

// What a relay and its clients share. Not a stable API.
export { listings, wasDeleted } from '../rules/hub.ts';
export { isCount, isHash, isObject, list, matching, object, text } from '../rules/shape.ts';
export { hasAccess, Roster, type Standing } from './roster.ts';
export {
  type Claim,
  decodeSlots,
  encodeSlots,
  type Manifest,
  type Part,
  RELAY,
  type SignalList,
  signRequest,
  verifyRequest,
} from './wire.ts';

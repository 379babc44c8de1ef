export { describeReplica, type ReplicaPlace } from './describe-replica.ts';
export { describeStore, type SuiteOptions } from './describe-store.ts';
export type { Place, PlaceFactory, Recipe } from './place.ts';

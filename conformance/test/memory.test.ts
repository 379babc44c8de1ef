import { memoryReplica, memoryStore } from '@ringi/core';
import { describeReplica, describeStore } from '../src/index.ts';

describeStore('memory', () => {
  const store = memoryStore();
  return { open: () => store, elsewhere: 'single-process' };
});

// Its methods are inherited, as those of an adapter that is written as a class would be.
describeReplica('memory', () => ({ open: () => Object.create(memoryReplica()), shared: false }));

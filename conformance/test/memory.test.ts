import { memoryReplica, memoryStore } from '@ringi/core';
import { describeReplica, describeStore } from '../src/index.ts';

describeStore('memory', () => {
  const store = memoryStore();
  return { open: () => store, elsewhere: 'single-process' };
});

describeReplica('memory', () => ({ open: memoryReplica, shared: false }));

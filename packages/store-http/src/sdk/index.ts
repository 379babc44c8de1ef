export { Client, type Seat } from './client.ts';
export { connect, createRoom, join, newSecret } from './enter.ts';

export { App, type AppOptions, type Backends } from './app.ts';
export type { BacklogResult } from './backlog/send-backlog.ts';
export { errorJson, explain, sandboxSettings } from './explain.ts';
export { fundableWork, isHeld, mayFund, parkedWork } from './funding.ts';
export type { Applied } from './handlers/apply.ts';
export type { Brief, Explained, RoomBrief } from './handlers/brief.ts';
export type { Briefing } from './handlers/briefing.ts';
export type { AwaitingAdmission, Candidates, SeatResult, SessionsResult } from './handlers/chats.ts';
export type { Decided, GrantsResult } from './handlers/decisions.ts';
export type { CatResult, GetResult } from './handlers/files.ts';
export type { ForgetResult } from './handlers/forget.ts';
export type { Funded } from './handlers/funding.ts';
export type { CopyResult } from './handlers/hub-copy.ts';
export { seatsIn } from './handlers/hub-logs.ts';
export type { HubSummary } from './handlers/hubs.ts';
export type { PingResult } from './handlers/listening.ts';
export type { OutboxItem } from './handlers/outbox.ts';
export type { Whoami } from './handlers/people.ts';
export type { LogResult, ReadResult } from './handlers/reading.ts';
export type { RepairResult } from './handlers/repair.ts';
export type { Invited, MemberChange, RoomSummary } from './handlers/rooms.ts';
export type { RunsResult } from './handlers/runs.ts';
export type { Where } from './handlers/where.ts';
export { type Claimed, countTasks, type TasksResult } from './handlers/work.ts';
export {
  errorCode,
  listFolder,
  makeFolder,
  readSettings,
  syncFolder,
  writePrivate,
  writeSettings,
} from './home/files.ts';
export { type Home, LOCAL_HUB } from './home/home.ts';
export { HubFolder, type StoreAddress, type StoreKind } from './home/hub-folder.ts';
export { chatHandle, type Environment, HOST_CHAT_VARIABLES, homePath, userFolder } from './home/paths.ts';
export { isRunning, type Seat, type Session, sameSeat, seatName } from './home/sessions.ts';
export { refuseWrongCaller } from './operations/access.ts';
export { AUDIT_OPERATIONS } from './operations/audit.ts';
export { CHAT_OPERATIONS } from './operations/chats.ts';
export { type Caller, Context, type Remarks, type Terminal } from './operations/context.ts';
export { DECISION_OPERATIONS } from './operations/decisions.ts';
export { HUB_OPERATIONS } from './operations/hubs.ts';
export { inputSchema, usageError } from './operations/input.ts';
export { invoke, isStream, type Outcome, type Result } from './operations/invoke.ts';
export { LENS_OPERATIONS } from './operations/lenses.ts';
export { MAIL_OPERATIONS } from './operations/mail.ts';
export {
  type Field,
  type Fields,
  type Input,
  type Operation,
  operation,
} from './operations/operation.ts';
export { everyRoom, roomNamed } from './operations/other-rooms.ts';
export { PEOPLE_OPERATIONS } from './operations/people.ts';
export { RECOVERY_OPERATIONS } from './operations/recovery.ts';
export { ROOM_OPERATIONS } from './operations/rooms.ts';
export { SHARING_OPERATIONS } from './operations/sharing.ts';
export { WORK_OPERATIONS } from './operations/work.ts';
export { chooseFirstRoom, findSeat, holdersOf, parseSeat, takeSeat } from './seats.ts';
export { childController } from './stopping.ts';
export { syncInterval, tendChats, tendRoom } from './tending.ts';
export { parseDuration, publicUrl, shellWord } from './typed.ts';
export { readUserText } from './user-files.ts';

import { setImmediate } from 'node:timers/promises';
import { type ListTasksRequest, type ListTasksResponse, TaskState } from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import type { Room, Task } from '@ringi/core';
import type { Views } from './views.ts';

const DEFAULT_PAGE = 50;
const MAX_PAGE = 100;
const SCAN_PAGE = 500;

/** One more than a page if there are more, and how many there are on all pages. */
interface Found {
  tasks: Task[];
  totalSize: number;
}

/** Undefined if the request has no filter. */
function filterOf(views: Views, request: ListTasksRequest): ((task: Task) => boolean) | undefined {
  const { contextId, status, statusTimestampAfter } = request;
  if (!contextId && !status && !statusTimestampAfter) return undefined;
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  return (task) =>
    Date.parse(task.changed) >= since &&
    (!status || views.state(task) === status) &&
    (!contextId || views.contextOf(task) === contextId);
}

/** A2A wants the number of matches, so a filter has to see every task that the caller gave the agent. */
async function scan(
  { tasks }: Room,
  agent: string,
  matches: (task: Task) => boolean,
  limit: number,
  before = Number.POSITIVE_INFINITY,
): Promise<Found> {
  const found: Found = { tasks: [], totalSize: 0 };
  for (let page = tasks.givenTo(agent, SCAN_PAGE); page.length > 0; ) {
    for (const task of page.filter(matches)) {
      found.totalSize++;
      if (task.changedAt < before && found.tasks.length < limit) found.tasks.push(task);
    }
    await setImmediate();
    page = tasks.givenTo(agent, SCAN_PAGE, page.at(-1)?.changedAt);
  }
  return found;
}

function requireWellFormed({ pageSize = DEFAULT_PAGE, ...request }: ListTasksRequest): void {
  const { pageToken, status, statusTimestampAfter } = request;
  const [mistake] =
    Object.entries({
      [`"pageSize" must be from 1 to ${MAX_PAGE}.`]: !(pageSize >= 1 && pageSize <= MAX_PAGE),
      '"pageToken" must be the nextPageToken of an earlier answer.': !/^\d{0,13}$/.test(pageToken),
      '"status" must be a task state, such as TASK_STATE_WORKING.': status === TaskState.UNRECOGNIZED,
      '"statusTimestampAfter" must be an ISO 8601 time.':
        statusTimestampAfter && Number.isNaN(Date.parse(statusTimestampAfter)),
    }).find(([, isWrong]) => isWrong) ?? [];
  if (mistake) throw new RequestMalformedError(mistake);
}

/** The latest change of state first. A page's token is the position of the change that the page before it ended at. */
export async function listTasks(
  room: Room,
  agent: string,
  views: Views,
  request: ListTasksRequest,
): Promise<ListTasksResponse> {
  requireWellFormed(request);
  const { pageSize = DEFAULT_PAGE, pageToken, historyLength = 0, includeArtifacts = false } = request;
  const before = pageToken ? Number(pageToken) : undefined;
  const matches = filterOf(views, request);
  const { tasks, totalSize } = matches
    ? await scan(room, agent, matches, pageSize + 1, before)
    : { tasks: room.tasks.givenTo(agent, pageSize + 1, before), totalSize: room.tasks.countGivenTo(agent) };
  const page = views.works(tasks.slice(0, pageSize));
  return {
    tasks: await Promise.all(page.map((work) => views.task(work, { historyLength, artifacts: includeArtifacts }))),
    nextPageToken: tasks.length > pageSize ? String(page.at(-1)?.task.changedAt) : '',
    pageSize,
    totalSize,
  };
}

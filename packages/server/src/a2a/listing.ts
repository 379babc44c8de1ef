import { type ListTasksRequest, type ListTasksResponse, TaskState } from '@a2a-js/sdk';
import { RequestMalformedError } from '@a2a-js/sdk/errors';
import type { Task } from '@ringi/core';
import type { Views } from './views.ts';

const DEFAULT_PAGE = 50;
const MAX_PAGE = 100;

/** Sorts by the last change of state, and is the token of the page that follows this task. */
const placeOf = ({ changed, id }: Task): string => `${changed}_${id}`;

export async function listTasks(all: Task[], views: Views, request: ListTasksRequest): Promise<ListTasksResponse> {
  const { contextId, status, pageSize = DEFAULT_PAGE, pageToken, historyLength = 0, includeArtifacts } = request;
  const since = request.statusTimestampAfter ? Date.parse(request.statusTimestampAfter) : 0;
  const wrong = Object.entries({
    pageSize: !(pageSize >= 1 && pageSize <= MAX_PAGE),
    pageToken: !/^(?:[\dTZ:.-]{24}_[0-9a-f]{32})?$/.test(pageToken),
    status: status === TaskState.UNRECOGNIZED,
    statusTimestampAfter: Number.isNaN(since),
    historyLength: !(historyLength >= 0),
  }).find(([, isWrong]) => isWrong);
  if (wrong) throw new RequestMalformedError(`"${wrong[0]}" is malformed or out of range.`);

  const matches = (task: Task): boolean => {
    if (Date.parse(task.changed) < since) return false;
    if (!contextId && !status) return true;
    const work = views.work(task);
    return (!contextId || work.contextId === contextId) && (!status || views.state(work) === status);
  };
  const found = all.filter(matches).sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
  const rest = found.filter((task) => !pageToken || placeOf(task) < pageToken);
  const page = rest.slice(0, pageSize);
  const last = rest.length > pageSize ? page.at(-1) : undefined;
  const options = { historyLength, artifacts: includeArtifacts ?? false };
  return {
    tasks: await Promise.all(page.map((task) => views.task(views.work(task), options))),
    nextPageToken: last ? placeOf(last) : '',
    pageSize,
    totalSize: found.length,
  };
}

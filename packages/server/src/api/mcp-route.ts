import { type Admit, badToken, type SeatedVisitor } from '../access/visitor.ts';
import { parseJsonBody, readBody } from '../http/body.ts';
import type { HttpContext } from '../http/context.ts';
import type { mcpOverHttp } from '../mcp/http.ts';
import type { ApiOptions } from './routes.ts';

type McpOptions = Pick<ApiOptions, 'app' | 'limits' | 'stays' | 'version' | 'report'> & { admit: Admit<SeatedVisitor> };

/** Any MCP request may turn out to wait or to stream, so each counts as an open stream while it lasts. */
export function mcpRoute({ app, admit, limits, stays, version, report }: McpOptions) {
  let loading: Promise<ReturnType<typeof mcpOverHttp>> | undefined;
  return async (c: HttpContext): Promise<Response> => {
    const { incoming, outgoing } = c.env;
    const visitor = await admit(c);
    const body = incoming.method === 'POST' ? parseJsonBody(await readBody(incoming, limits.bodyBytes)) : undefined;
    const closed = stays.begin(c, visitor);
    closed.addEventListener('abort', () => outgoing.writableEnded || outgoing.destroy());
    loading ??= import('../mcp/http.ts').then((mcp) => mcp.mcpOverHttp(app, { version, report }));
    const response = await (await loading)(c.req.raw, { seat: visitor.seat, body, closed });
    if (!visitor.stands()) throw badToken();
    return response;
  };
}

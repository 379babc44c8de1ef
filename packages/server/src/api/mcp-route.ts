import { type Admit, admitWithBody, type SeatedVisitor } from '../access/visitor.ts';
import type { HttpContext } from '../http/context.ts';
import { jsonResponse } from '../http/errors.ts';
import { parseRpcBody } from '../http/json-rpc.ts';
import type { mcpOverHttp } from '../mcp/http.ts';
import type { ApiOptions } from './routes.ts';

type McpOptions = Pick<ApiOptions, 'app' | 'limits' | 'stays' | 'version' | 'report'> & { admit: Admit<SeatedVisitor> };

/** Any MCP request may turn out to wait or to stream, so each counts as an open stream while it lasts. */
export function mcpRoute({ app, admit, limits, stays, version, report }: McpOptions) {
  let loading: Promise<ReturnType<typeof mcpOverHttp>> | undefined;
  return async (c: HttpContext): Promise<Response> => {
    const { incoming, outgoing } = c.env;
    const [visitor, bytes] = await admitWithBody(c, admit, limits.bodyBytes);
    const { seat, requireStanding } = visitor;
    if (incoming.method !== 'POST') outgoing.setHeader('allow', 'POST');
    const { body, failure } = parseRpcBody(bytes);
    if (failure) return jsonResponse(failure, 400);
    const delivered = new Promise<void>((resolve) =>
      outgoing.once('finish', () => outgoing.statusCode === 200 && resolve()),
    );
    const closed = stays.begin(c, visitor);
    closed.addEventListener('abort', () => outgoing.writableEnded || outgoing.destroy());
    loading ??= import('../mcp/http.ts').then((mcp) => mcp.mcpOverHttp(app, { version, report }));
    return (await loading)(c.req.raw, { seat, body, closed, delivered, requireStanding });
  };
}

import type { Serving, TokenSummary } from '@ringi/server/operations';
import { ago, columns, lines, paragraphs, type Renderers, type Style } from './style.ts';

const serve = ({ url, panel, agents }: Serving, { bold, dim }: Style): string =>
  paragraphs(
    columns([
      [bold('Panel'), panel],
      ['API', `${url}/v1`],
      ['MCP', `${url}/mcp`],
      ['Relay', `ringi+${url}/<hub>`],
      ...agents.map((agent) => ['A2A', agent]),
    ]),
    dim('The panel address signs you in as the operator: keep it to yourself. Stop with Ctrl-C.'),
  );

/** Into a pipe, the token alone. */
const created = ({ token, id, seat }: TokenSummary & { token: string }, { dim, terminal }: Style): string =>
  lines(
    token,
    terminal && dim(`It stands for ${seat}, and is shown only this once. To end it: ringi token revoke ${id}`),
  );

function list({ tokens }: { tokens: TokenSummary[] }): string {
  const end = (expires: string): string =>
    `${Date.parse(expires) > Date.now() ? 'expires' : 'expired'} ${ago(expires)}`;
  const rows = tokens.map(({ id, seat, created, expires }) => [
    id,
    seat,
    `made ${ago(created)}`,
    expires ? end(expires) : '',
  ]);
  return columns(rows) || 'No tokens. Make one: ringi token create <room>/<agent>';
}

export const renderers: Renderers = {
  serve,
  'token create': created,
  'token list': list,
  'token revoke': ({ id }: { id: string }) => `Revoked ${id}.`,
};

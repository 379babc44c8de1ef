export { type McpRequest, mcpOverHttp } from './http.ts';
export { type StdioOptions, serveMcp } from './stdio.ts';

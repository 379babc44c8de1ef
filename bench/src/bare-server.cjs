// The floor, preloaded into `ringi serve`: node:http with nothing on it, on a port of its own in the same process.
const listeners = new Set();
const server = require('node:http').createServer((request, response) => {
  if (request.url === '/events') {
    listeners.add(response.writeHead(200, { 'content-type': 'text/event-stream' }));
    response.on('close', () => listeners.delete(response)).write('\n');
    return;
  }
  const chunks = [];
  request
    .on('data', (chunk) => chunks.push(chunk))
    .on('end', () => {
      if (request.url === '/broadcast') {
        const event = Buffer.from(`event: message\ndata: ${Buffer.concat(chunks)}\n\n`);
        for (const listener of listeners) listener.write(event);
      }
      response.end(request.url === '/memory' ? `${JSON.stringify(process.memoryUsage())}\n` : '{}\n');
    });
});
server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => process.send(server.address().port)).unref();

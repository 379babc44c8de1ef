import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium } from '../support/chromium.ts';
import { apiClient } from '../support/serve.ts';
import { eventually } from '../support/waiting.ts';
import { button, inChromium, roomWith, shown } from './support.ts';

/** Stands for the network. It counts connections, so that it also notices one that carries no request. */
async function network() {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.on('error', () => {}).resume();
    socket.end('HTTP/1.1 200 OK\r\ncontent-length: 2\r\nconnection: close\r\n\r\nok');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(seen, { url: `http://127.0.0.1:${server.address().port}` });
}

/** Nothing has reached it, though the browser can. */
async function expectUntouched(outside, page) {
  expect(outside.connections).toBe(0);
  await page.goto(outside.url);
  expect(outside.connections).toBeGreaterThan(0);
}

describe.skipIf(!hasChromium())("the panel's guards", () => {
  const { newPage, openPanel } = inChromium();

  test('HTML and javascript: links stay text in every view, even with no content security policy', async () => {
    const [{ operator, ana }, outside] = [await roomWith(['ana']), await network()];
    const html = `<img id=in src=${outside.url} onerror=ran=1><script id=in>ran=1</script>`;
    const links = ['[a](javascript:ran=1)', '[b](JaVaScRiPt&#58;ran=1)', '<javascript:ran=1>', '[c](data:text/html,x)'];
    links.push('[d](v1/halt)', '[e](//127.0.0.1/)', '![f](javascript:ran=1)');
    const body = [html, ...links, `![picture](${outside.url}/p)`, 'plain \u202e entity &#x202e; end'].join('\n\n');
    const files = [{ path: 'page.html', bytes: Buffer.from(html) }];
    const { id } = await ana.send({ subject: html, body, files, data: html, task: true, to: ['operator'] });
    await ana.send({ subject: html, after: [id], claimable: true });
    await ana.decisions.propose({ subject: html, decider: 'operator', budget: { runs: 1 } });
    await ana.members.setCard({ about: html });
    await ana.board.set('key', html);
    const blocks = [
      { type: 'text', text: body },
      { type: 'table', columns: ['x'], rows: [[html]] },
    ];
    await ana.board.set('lens/l', { title: 'L', blocks });

    const { page, go } = await openPanel(operator, '', { bypassCSP: true });
    async function expectOnlyText() {
      expect(await page.locator('#in').count()).toBe(0);
      expect(await page.evaluate(() => 'ran' in window)).toBe(false);
      const targets = await page.locator('a').evaluateAll((all) => all.map((a) => a.getAttribute('href')));
      const isExpected = (href) => ['#/local/r/', 'v1/files/', outside.url].some((start) => href.startsWith(start));
      expect(targets.filter((href) => !isExpected(href))).toEqual([]);
      expect(await page.locator('body').textContent()).not.toContain('\u202e');
    }
    for (const view of ['needs', 'work', 'grants', 'work?as=graph', 'members', 'board', 'lenses', 'messages']) {
      await go(view);
      await shown(page.getByRole('heading', { level: 1, name: view.split('?')[0] }));
      await shown(page.getByText('<script id=in>ran=1</script>'));
      await expectOnlyText();
    }
    await go(`work?thread=${id}`);
    const thread = page.getByRole('complementary');
    await thread.getByRole('button', { name: /page.html/ }).click();
    await shown(thread.locator('.attachment').getByText(html));
    for (const text of [links[0], links[2], 'plain \\u202e entity \\u202e end']) await shown(thread.getByText(text));
    await expectOnlyText();
    await expectUntouched(outside, page);
  });

  test('text that would swell into a huge page is held back, and can still be read', async () => {
    const { operator, ana } = await roomWith(['ana']);
    const hollow = `|${'a|'.repeat(250)}\n|${'-|'.repeat(250)}\n${'|\n'.repeat(100)}`;
    const { id } = await ana.send({ subject: 'Table', body: hollow });
    await ana.reply(id, { subject: 'Honest', body: '| a | b |\n|-|-|\n| 1 | 2 |\n| 3 |' });
    await ana.reply(id, { subject: 'List', body: `${'- item\n'.repeat(2000)}- the last` });
    const { page } = await openPanel(operator, `board?thread=${id}`);
    await shown(page.getByText('|a|a|a|'));
    expect(await page.locator('td').allInnerTexts()).toEqual(['1', '2', '3', '']);
    expect(await page.locator('li').count()).toBe(120);
    await button(page, 'Show all of it').click();
    await shown(page.getByText('the last'));
  });

  test("a hostile HTML lens reaches neither the panel's credential, nor its API, nor the network", async () => {
    const [{ operator, room, ana }, outside] = [await roomWith(['ana']), await network()];
    const { page, address } = await openPanel(operator, 'lenses');
    const [out, halt] = [outside.url, `${address}v1/halt?hub=local&room=r`];
    // As if the lens had learnt the panel's secret path.
    const html = `<meta http-equiv=refresh content="0;url=${out}"><base href=${out}>
      <link rel=preconnect href=${out}><link rel=stylesheet href=${out}/css><link rel=prefetch href=${out}/pre>
      <style>@import "${out}/import"; @font-face { font-family: f; src: url(${out}/font) }
        h1 { color: rgb(1, 2, 3); font-family: f; background: url(${out}/back) }</style>
      <h1>Drawn</h1><script>document.title = 'ran'; fetch('${halt}', { method: 'POST', body: '{}' })</script>
      <img src=${out}/img onerror="document.title = 'ran'"><img src="${address}v1/log"><video src=${out} poster=${out}></video>
      <iframe src=${out}></iframe><iframe srcdoc="<img src=${out}>"></iframe><object data=${out}></object>
      <svg height=40><image href=${out}/svg width=9 height=9 /><a href=${out}><text y=30>Shape</text></a></svg>
      <a href=${out} target=_top ping=${out}>Link</a>
      <form action="${halt}" method=post><button formaction=${out}>Press</button></form>`;
    await ana.board.set('lens/hostile', { title: 'Hostile', blocks: [{ type: 'html', html }] });
    const before = ana.head();

    const inside = page.frameLocator('iframe');
    expect(await inside.getByText('Drawn').evaluate((h1) => getComputedStyle(h1).color)).toBe('rgb(1, 2, 3)');
    for (const text of ['Link', 'Shape', 'Press']) await inside.getByText(text).click();
    const [frame] = page.mainFrame().childFrames();
    expect(await frame.title()).not.toBe('ran');

    // The sandbox must hold by itself, so this runs what a script would if one got past the cleaning and the policy.
    const attempts = await frame.evaluate(
      async ({ out, halt }) => {
        const post = { method: 'POST', body: '{}', mode: 'no-cors', credentials: 'include' };
        const tries = {
          cookie: () => document.cookie,
          storage: () => localStorage.length,
          panel: () => parent.document.title,
          address: () => parent.location.href,
          api: () => fetch(halt, post),
          network: () => fetch(out, post),
          window: () => open(out).closed,
          top: () => Object.assign(top.location, { href: out }),
          script: () => {
            document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }));
            return ran;
          },
        };
        const outcomes = await Promise.allSettled(Object.values(tries).map(async (attempt) => attempt()));
        parent.postMessage({ operation: 'halt' }, '*');
        return Object.keys(tries).filter((_, index) => outcomes[index].status === 'fulfilled');
      },
      { out, halt },
    );
    expect(attempts).toEqual([]);

    await ana.board.set('lens/hostile', { title: 'Hostile', blocks: [{ type: 'html', html: '<p>Updated</p>' }] });
    await shown(inside.getByText('Updated'));
    await room.sync();
    expect(room.head().slot).toBe(before.slot + 1);
    expect(page.context().pages()).toHaveLength(1);
    await expectUntouched(outside, page);
  });

  test('a browser with no credential is refused, and told what to do', async () => {
    const { operator, room } = await roomWith([]);
    const { server, address, page: signedIn } = await openPanel(operator);
    await shown(button(signedIn, 'Halt runs'));
    expect(await signedIn.evaluate(() => document.cookie)).toBe('');
    expect(signedIn.url()).not.toContain('code=');

    const page = await newPage();
    for (const url of [server.url, `${server.url}/sign-in?code=x`, address, `${address}frame`, `${address}app.js`]) {
      expect((await page.goto(url)).status()).toBe(401);
      expect(await page.locator('body').innerText()).toMatch(/^You are not signed in.*\n\nOpen the panel address/);
    }
    for (const name of ['halt', 'panel/feed'])
      expect((await page.request.post(`${address}v1/${name}`)).status()).toBe(401);
    await room.sync();
    expect(room.runs.halted()).toBeUndefined();

    await signedIn.context().clearCookies();
    await room.send({ subject: 'Anyone there?' });
    await eventually(() => signedIn.locator('.banners').innerText()).toContain('You are not signed in');
  });

  test("the panel's own operations are offered nowhere else", async () => {
    const { operator } = await roomWith([]);
    const { token } = await operator.json(['token', 'create', 'r/operator']);
    const { server } = await openPanel(operator);
    const client = apiClient(server.url, token);
    expect([(await client.call('log')).status, (await client.call('panel/feed')).status]).toEqual([200, 404]);
    expect((await operator.run(['panel', 'feed'])).code).toBe(2);
  });
});

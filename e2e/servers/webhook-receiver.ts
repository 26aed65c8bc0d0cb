import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

type Reply = { status?: number; body?: string; headers?: object } | 'hang';

/** Takes webhooks and stands in for a chat service, on loopback. `reply` decides each answer, and may be replaced. */
export async function startWebhookReceiver() {
  const events = new EventEmitter();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const post = { url: new URL(request.url, receiver.url), headers: request.headers, body, json: JSON.parse(body) };
    const reply = receiver.reply(post);
    receiver.posts.push(post);
    if (reply !== 'hang') {
      const { status = 200, body = '{"errcode":0,"code":0}', headers = {} } = reply;
      if (status < 300) receiver.accepted.push(post.json);
      response.writeHead(status, headers).end(body);
    }
    events.emit('post');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hooks/path-token-1234?key=query-token-5678`,
    posts: [],
    /** The JSON of those that got a 2xx. */
    accepted: [],
    reply: (_post): Reply => ({}),
    /** The first post whose JSON matches, when it has come. */
    async postLike(matches = (_json) => true) {
      for (;;) {
        const post = receiver.posts.find(({ json }) => matches(json));
        if (post) return post;
        await once(events, 'post');
      }
    },
    stop: () => void server.close().closeAllConnections(),
  };
  return receiver;
}

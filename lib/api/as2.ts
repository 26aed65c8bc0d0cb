import type { Headers } from '@/lib/as2/mime/headers';
import { addressOf } from './callers';
import type { Exchange } from './exchange';
import { contentLengthOf } from './request-body';
import { sendText } from './respond';
import { steadyBodyOf } from './slow-senders';

export function isAs2Path(path: string): boolean {
  return path === '/as2' || path === '/as2/';
}

const plainText = 'text/plain; charset=utf-8';

/** Messages and asynchronous receipts from partners. It needs no login, and any listener may serve it. */
export async function answerAs2(exchange: Exchange): Promise<void> {
  const { request, response, services } = exchange;
  // Partners and their programs check the address before they use it.
  if (request.method === 'HEAD') return sendText(exchange, 200, plainText, '');
  if (request.method !== 'POST') {
    response.setHeader('allow', 'GET, HEAD, POST');
    return sendText(
      exchange,
      request.method === 'GET' ? 200 : 405,
      plainText,
      'Post AS2 messages and receipts here.\n',
    );
  }
  const answer = await services.as2.answer({
    headers: request.headers as Headers,
    address: addressOf(exchange),
    size: contentLengthOf(exchange),
    body: steadyBodyOf(exchange),
  });
  if ('status' in answer) {
    if (answer.retryAfterSeconds) response.setHeader('retry-after', answer.retryAfterSeconds);
    return sendText(exchange, answer.status, plainText, answer.text);
  }
  response.writeHead(200, [...answer.headers.flat(), 'Content-Length', String(answer.body.length)]).end(answer.body);
}

import { buffer } from 'node:stream/consumers';
import { TextDecoder } from 'node:util';
import { Problem } from '@/lib/model/problem';
import { bodyIdleTimeoutMs, type Exchange } from './exchange';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function contentLengthOf({ request }: Exchange): number | undefined {
  const length = request.headers['content-length'];
  return length === undefined ? undefined : Math.min(Number(length), Number.MAX_SAFE_INTEGER);
}

export function bodyTooLarge(limitBytes: number): Problem {
  return new Problem('too-large', 'body-too-large', { limitBytes });
}

export function sendContinue(exchange: Exchange): void {
  if (exchange.awaitsContinue) exchange.response.writeContinue();
  exchange.awaitsContinue = false;
}

function whenReadable({ request, services }: Exchange): Promise<void> {
  return new Promise((resolve, reject) => {
    const settle = (problem?: Problem): void => {
      cancel();
      request.off('readable', wake).off('close', wake);
      if (problem) reject(problem);
      else resolve();
    };
    const wake = (): void => settle();
    const cancel = services.store.clock.after(bodyIdleTimeoutMs, () =>
      settle(new Problem('invalid', 'body-stalled', { seconds: bodyIdleTimeoutMs / 1000 })),
    );
    request.on('readable', wake).on('close', wake);
  });
}

/** Unlike the request's own iterator, this leaves the socket open when its reader gives up, for the refusal. */
export async function* bodyOf(exchange: Exchange): AsyncGenerator<Uint8Array> {
  const { request } = exchange;
  sendContinue(exchange);
  for (;;) {
    // A request is destroyed with its unread data, even when all of it had arrived.
    if (request.readableAborted) throw new Problem('invalid', 'upload-broken');
    const chunk: Buffer | null = request.read();
    if (chunk) yield chunk;
    else if (request.complete) return;
    else await whenReadable(exchange);
  }
}

async function* bodyUpTo(exchange: Exchange, limitBytes: number): AsyncGenerator<Uint8Array> {
  if ((contentLengthOf(exchange) ?? 0) > limitBytes) throw bodyTooLarge(limitBytes);
  let bytes = 0;
  for await (const chunk of bodyOf(exchange)) {
    bytes += chunk.length;
    if (bytes > limitBytes) throw bodyTooLarge(limitBytes);
    yield chunk;
  }
}

export async function readText(exchange: Exchange, limitBytes: number): Promise<string> {
  const bytes = await buffer(bodyUpTo(exchange, limitBytes));
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Problem('invalid', 'body-not-utf8');
  }
}

function decoderOf(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new Problem('invalid', 'csv-encoding-unknown', { encoding });
  }
}

/** Bytes that the encoding lacks become U+FFFD, so that the text's reader can say where they are. */
export async function readTextIn(encoding: string, exchange: Exchange, limitBytes: number): Promise<string> {
  const decoder = decoderOf(encoding);
  let text = '';
  for await (const chunk of bodyUpTo(exchange, limitBytes)) text += decoder.decode(chunk, { stream: true });
  return text + decoder.decode();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message can quote the body, and with it a password.
    const position = /at position (\d+)/.exec((error as SyntaxError).message)?.[1];
    throw new Problem('invalid', 'body-not-json', { position: position ?? 'unknown' });
  }
}

/** Empty text is an empty object. */
export function parseJsonObject(text: string): Record<string, unknown> {
  const value = text.trim() === '' ? {} : parseJson(text);
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new Problem('invalid', 'body-not-object');
  return value as Record<string, unknown>;
}

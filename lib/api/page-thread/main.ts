// The thread that runs Next. It has no store of its own, and asks the main thread for everything.
import { once } from 'node:events';
import { createServer, Server } from 'node:http';
import { createRequire } from 'node:module';
import { format } from 'node:util';
import { serialize } from 'node:v8';
import { type MessagePort, workerData } from 'node:worker_threads';
import type createNext from 'next';
import { seamHolder } from '@/lib/model/seam';
import type { FromThread, Installation, Question, ThreadOptions, ToThread } from './messages';
import { portSocket } from './port-socket';

const { dir, isDevelopment, port }: ThreadOptions & { port: MessagePort } = workerData;
const installation: Promise<Installation> = once(port, 'message').then(([first]) => first);
const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
let lastId = 0;

function tell(message: FromThread): void {
  port.postMessage(message);
}

function ask(question: Question): Promise<never> {
  return new Promise((resolve, reject) => {
    tell({ kind: 'question', id: ++lastId, question: serialize(question) });
    waiting.set(lastId, { resolve, reject });
  });
}

async function joinServer(): Promise<{ hostname: string; port: number }> {
  const { ownUrl, sessionCookie } = await installation;
  seamHolder.breakwater = {
    sessionCookie,
    call: (name, caller, input) => ask({ kind: 'call', name, caller, input }),
    callerOf: (headers) => ask({ kind: 'caller', headers: [...headers] }),
  };
  const url = new URL(ownUrl);
  // After an action that redirects, Next fetches the new page from this origin, and not from what a request's headers name.
  process.env.__NEXT_PRIVATE_ORIGIN = url.origin;
  return { hostname: url.hostname, port: Number(url.port || 80) };
}

function onUncaught(error: unknown): void {
  tell({ kind: 'fault', error: error instanceof Error ? error : String(error) });
}

// Each thread has a console of its own, and only the main one leads to the log.
if (!isDevelopment) {
  const into =
    (kind: 'warn' | 'error') =>
    (...parts: unknown[]): void =>
      tell({ kind, text: format(...parts) });
  Object.assign(console, { log() {}, info() {}, warn: into('warn'), error: into('error') });
}

process.env.NEXT_TELEMETRY_DISABLED = '1';

// The main thread has checked the limits, and has added headers.
const server = createServer({ maxHeaderSize: 1024 ** 2, requestTimeout: 0 });
const next: typeof createNext = createRequire(import.meta.url)('next');
// Next takes over every request with an Upgrade header, which only hot reloading needs.
const httpServer = isDevelopment ? server : new Server();
// Only hot reloading needs the address as it loads. Given none, Next would assume localhost:3000, which may be another's.
const address = isDevelopment ? await joinServer() : { hostname: 'unused.invalid' };
const app = next({ dir, dev: isDevelopment, httpServer, ...address });
await app.prepare();
await joinServer();
server.on('request', app.getRequestHandler());
process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);

port.on('message', (message: ToThread) => {
  if (message.kind === 'connection') return void server.emit('connection', portSocket(message.port));
  const asker = waiting.get(message.id);
  waiting.delete(message.id);
  if (message.kind === 'answer') asker?.resolve(message.value as never);
  else asker?.reject(new Error(message.message));
});
tell({ kind: 'ready' });

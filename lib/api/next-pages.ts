import type { Server } from 'node:http';
import { deserialize } from 'node:v8';
import { withoutQuery } from '@/db/store/errors';
import { Problem } from '@/lib/model/problem';
import { cookieCaller, sessionCookieOf } from './callers';
import type { ApiServices } from './exchange';
import type { Question } from './page-thread/messages';
import { relayRequest, relayUpgrade } from './page-thread/relay';
import { PageThread } from './page-thread/thread';
import type { Pages } from './pages';

export type NextPages = Pages & {
  /** Pages that are asked for earlier wait. */
  load(server: Server, ownUrl: URL): Promise<void>;
};

/** Next on a thread of its own, which is started again if it ends. */
export function nextPages({ call, store, onFault }: ApiServices, firstThread: PageThread): NextPages {
  const { options } = firstThread;
  const sessionCookie = sessionCookieOf(store);
  let thread: PageThread | undefined;
  let onListening: (ownUrl: string) => void;
  const listening = new Promise<string>((resolve) => {
    onListening = resolve;
  });

  async function answer(bytes: Uint8Array): Promise<unknown> {
    try {
      const question: Question = deserialize(bytes);
      return await (question.kind === 'call'
        ? call(question.name, question.caller, question.input as never)
        : cookieCaller(store, new Headers(question.headers)));
    } catch (error) {
      throw withoutQuery(error);
    }
  }

  async function readyThread(): Promise<PageThread | null> {
    const ownUrl = await listening;
    thread = thread?.hasEnded ? new PageThread(options) : (thread ?? firstThread);
    return (await thread.readyFor({ ownUrl, sessionCookie, answer, onFault })) ? thread : null;
  }

  return {
    isDevelopment: options.isDevelopment,
    async load(server, ownUrl) {
      onListening(ownUrl.origin);
      await readyThread();
      if (options.isDevelopment)
        server.on('upgrade', (request, client) => thread && relayUpgrade(request, client, thread.connect()));
    },
    async render(request, response) {
      const ready = await readyThread();
      if (!ready) throw new Problem('unavailable', 'console-unavailable');
      await relayRequest(request, response, ready.connect());
    },
  };
}

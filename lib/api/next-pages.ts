import type { Server } from 'node:http';
import { Problem } from '@/lib/model/problem';
import { sessionCookieOf } from './callers';
import type { ApiServices } from './exchange';
import { relayRequest, relayUpgrade } from './page-thread/relay';
import { PageThread } from './page-thread/thread';
import type { Pages } from './pages';

type NextOptions = { dir: string; isDevelopment: boolean };
export type NextPages = Pages & {
  /** Pages that are asked for earlier wait. */
  load(server: Server, ownUrl: URL): Promise<void>;
};

/** Next on a thread of its own, which is started again if it ends. */
export function nextPages(services: ApiServices, options: NextOptions): NextPages {
  let thread: PageThread | undefined;
  let onListening: (ownUrl: string) => void;
  const listening = new Promise<string>((resolve) => {
    onListening = resolve;
  });

  async function readyThread(): Promise<PageThread | null> {
    const ownUrl = await listening;
    if (!thread || thread.hasEnded)
      thread = new PageThread(services, { ...options, ownUrl, sessionCookie: sessionCookieOf(services.store) });
    return (await thread.isReady) ? thread : null;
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

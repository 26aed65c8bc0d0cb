import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { Server } from 'node:http';
import { createRequire } from 'node:module';
import type createNext from 'next';
import { Problem } from '@/lib/model/problem';
import { seamHolder } from '@/lib/model/seam';
import { cookieCaller, sessionCookieOf } from './callers';
import type { ApiServices } from './exchange';
import type { Pages } from './pages';

type NextOptions = { dir: string; isDevelopment: boolean };
export type NextPages = Pages & {
  /** Loading holds up the process for a moment, so it comes after all else. Pages that are asked for earlier wait. */
  load(server: Server, ownUrl: URL): Promise<void>;
};

const rendering = new AsyncLocalStorage<true>();

const nextFrame = /^\s+at .*[\\/](\.next|node_modules[\\/]next)[\\/]/m;

/** Call it from the handler of uncaught errors. An event listener runs without its page's context, so the stack counts too. */
export function isPageFault(error: unknown): boolean {
  return rendering.getStore() === true || nextFrame.test((error as Error | null)?.stack ?? '');
}

export function nextPages({ store, call }: ApiServices, { dir, isDevelopment }: NextOptions): NextPages {
  // Bound here, so that work which an operation starts does not inherit the calling page's async context.
  seamHolder.breakwater = {
    call: AsyncResource.bind(call),
    sessionCookie: sessionCookieOf(store),
    callerOf: (headers) => cookieCaller(store, headers),
  };
  let settle: (render: Pages['render'] | null) => void;
  const loaded = new Promise<Pages['render'] | null>((resolve) => {
    settle = resolve;
  });

  return {
    isDevelopment,
    async load(server, ownUrl) {
      Object.assign(process.env, {
        NEXT_TELEMETRY_DISABLED: '1',
        // After an action that redirects, Next fetches the new page from here, and not from what a request's headers name.
        __NEXT_PRIVATE_ORIGIN: ownUrl.origin,
      });
      try {
        const next: typeof createNext = createRequire(import.meta.url)('next');
        const address = { hostname: ownUrl.hostname, port: Number(ownUrl.port || 80) };
        // Next takes over every request with an Upgrade header, which Java's HTTP client sends by default. Only
        // development needs that, for hot reloading, so otherwise it gets a server that never listens.
        const httpServer = isDevelopment ? server : new Server();
        const app = next({ dir, dev: isDevelopment, httpServer, ...address });
        await app.prepare();
        settle(app.getRequestHandler());
      } catch (error) {
        settle(null);
        throw error;
      }
    },
    async render(request, response) {
      const render = await loaded;
      if (!render) throw new Problem('unavailable', 'console-unavailable');
      await rendering.run(true, render, request, response);
    },
  };
}

import type { Server as SecureServer } from 'node:https';
import type { ApiServices } from '@/lib/api/exchange';
import type { NextPages } from '@/lib/api/next-pages';
import { createPartnerServer, createWebServer, type WebServer } from '@/lib/api/server';
import { listen } from './listen';
import type { Log } from './log';
import type { ServeFlags } from './options';
import type { ListenerUrls } from './public-url';
import { followRenewals, loadTlsPair } from './tls-files';

type Listeners = ListenerUrls & Pick<WebServer, 'stop'> & { loadPages(): Promise<void> };

export async function startListeners(
  services: ApiServices,
  pages: NextPages,
  { host, port, partnerHost = host, partnerPort, tlsCert, tlsKey }: ServeFlags,
  log: Log,
): Promise<Listeners> {
  const paths = tlsCert && tlsKey ? { certPath: tlsCert, keyPath: tlsKey } : undefined;
  const tls = paths && (await loadTlsPair(paths));
  const web = createWebServer(services, pages, tls);
  const partners = partnerPort === undefined ? null : createPartnerServer(services, tls);
  const exposed = partners ? [web, partners] : [web];
  // After an action, Next fetches the next page from this process, and the certificate is not made out to loopback.
  const forNext = tls ? createWebServer(services, pages) : null;

  const main = await listen(web.server, { host, port });
  const partnerAddress = { host: partnerHost, port: partnerPort ?? 0, flagPrefix: '--partner-' } as const;
  const partner = partners && (await listen(partners.server, partnerAddress));
  const nextUrl = forNext ? await listen(forNext.server, { host: '127.0.0.1', port: 0 }) : main;
  const stopRenewals =
    tls &&
    followRenewals({
      paths,
      current: tls,
      clock: services.store.clock,
      log,
      use(pair) {
        for (const { server } of exposed) (server as SecureServer).setSecureContext(pair);
      },
    });

  return {
    main,
    partner,
    loadPages: () => pages.load(web.server, nextUrl),
    async stop(graceMs, engineStopped) {
      stopRenewals?.();
      await Promise.all([...exposed, forNext].map((listener) => listener?.stop(graceMs, engineStopped)));
    },
  };
}

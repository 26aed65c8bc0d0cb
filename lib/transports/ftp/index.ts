import type { FtpSettings } from '@/lib/model/port-types/ftp';
import { checkCertificates } from '@/lib/net/certificates';
import type { ConnectOptions, Source as Receiving, Sender as Sending, Transport } from '../transport';
import { openFolder, probe, testConnection } from './connect';
import { Sender } from './sender';
import { Source } from './source';

async function connect(settings: FtpSettings, options: ConnectOptions): Promise<Sending & Receiving> {
  const folder = await openFolder(settings, options);
  const sender = new Sender(folder, settings);
  const source = new Source(folder, settings.fileMask);
  return {
    get isOpen() {
      return folder.pool.isOpen;
    },
    send: (file) => sender.send(file),
    list: () => source.list(),
    fetch: (file) => source.fetch(file),
    settleMs: settings.settleSeconds * 1000,
    removal:
      settings.afterReceive === 'delete' ? { remove: (file) => source.remove(file), leave: async () => {} } : undefined,
    close: () => folder.pool.close(),
  };
}

export const transport: Transport<FtpSettings> = {
  openSender: connect,
  openSource: connect,
  test: testConnection,
  probe,
  checkSettings: checkCertificates,
};

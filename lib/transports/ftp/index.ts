import type { FtpSettings } from '@/lib/model/port-types/ftp';
import { checkCertificates } from '@/lib/net/certificates';
import type { ConnectOptions, Session, Transport } from '../transport';
import { openFolder, probe, testConnection } from './connect';
import { Sender } from './sender';
import { Source } from './source';

async function connect(settings: FtpSettings, options: ConnectOptions): Promise<Session> {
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
    remove: (file) => source.remove(file),
    close: () => folder.pool.close(),
  };
}

export const transport: Transport<FtpSettings> = {
  connect,
  test: testConnection,
  probe,
  checkSettings: checkCertificates,
  // Many servers give their local time as if it were UTC.
  clockSlackMs: 15 * 3_600_000,
};

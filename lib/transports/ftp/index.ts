import type { FtpSettings } from '@/lib/model/port-types/ftp';
import { checkCertificates } from '@/lib/net/certificates';
import { folderLike } from '../folder-like';
import { checkEncodable } from '../folder-like/name-encoding';
import type { Transport } from '../transport';
import { openFolder, probe, testConnection } from './connect';

export const transport: Transport<FtpSettings> = {
  ...folderLike(openFolder),
  test: testConnection,
  probe,
  checkSettings: async (settings) => ({
    ...checkEncodable(settings, 'username', 'password'),
    ...(await checkCertificates(settings)),
  }),
};

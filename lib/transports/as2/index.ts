import type { As2Settings } from '@/lib/model/port-types/as2';
import { transport as http } from '../http';
import type { Transport } from '../transport';
import { asHttp } from './as-http';
import { As2Sender } from './sender';

export const transport: Transport<As2Settings> = {
  openSender: async (settings, options) => new As2Sender(asHttp(settings), options),
  openSource: () => Promise.reject(new Error('An AS2 partner brings its files, so there is no source to open')),
  test: (settings, options) => http.test(asHttp(settings), options),
  probe: (settings, options) => http.probe(asHttp(settings), options),
  checkSettings: (settings, options) => http.checkSettings(asHttp(settings), options),
};

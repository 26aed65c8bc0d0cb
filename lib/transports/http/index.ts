import type { HttpSettings } from '@/lib/model/port-types/http';
import { checkCertificates } from '@/lib/net/certificates';
import { checkAnswers } from '../shared/http-probe';
import type { Transport } from '../transport';
import { HttpSender } from './sender';
import { HttpSource } from './source';
import { testConnection } from './test-connection';

export const transport: Transport<HttpSettings> = {
  openSender: async (settings, options) => new HttpSender(settings, options),
  openSource: async (settings, options) => new HttpSource(settings, options),
  test: testConnection,
  probe(settings, options) {
    const url = options.direction === 'send' ? settings.url : settings.receiveUrl;
    return checkAnswers(new URL(url || settings.url || settings.receiveUrl), settings, options);
  },
  checkSettings: checkCertificates,
};

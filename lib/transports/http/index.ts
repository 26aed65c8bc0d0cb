import type { HttpSettings } from '@/lib/model/port-types/http';
import { checkCertificates } from '@/lib/net/certificates';
import { checkAnswers } from '../shared/http-probe';
import type { Transport } from '../transport';
import { HttpSession } from './session';
import { testConnection } from './test-connection';

export const transport: Transport<HttpSettings> = {
  openSender: async (settings, options) => new HttpSession(settings, options),
  openSource: async (settings, options) => new HttpSession(settings, options),
  test: testConnection,
  probe(settings, options) {
    const url = options.direction === 'send' ? settings.url : settings.receiveUrl;
    return checkAnswers(new URL(url || settings.url || settings.receiveUrl), settings, options);
  },
  checkSettings: checkCertificates,
};

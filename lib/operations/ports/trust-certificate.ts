import { hasSetting } from '@/lib/model/port-types';
import { Problem } from '@/lib/model/problem';
import { readCertificates } from '@/lib/net/certificates';
import type { Handler } from '../context';
import { invalidInput } from '../validation';
import { amendPort } from './save-port';

export const trustCertificate: Handler<'trustCertificate'> = (context, input) => {
  const [certificate] = readCertificates(input.certificate);
  if (!certificate) throw invalidInput({ certificate: { code: 'certificate-unreadable' } });
  const fingerprint = certificate.fingerprint256;
  return amendPort(context, input.id, (port) => {
    if (!hasSetting(port.type, 'caCertificate')) throw new Problem('conflict', 'port-without-tls');
    const trusted = String(port.shown.settings.caCertificate);
    const isNew = readCertificates(trusted).every(({ fingerprint256 }) => fingerprint256 !== fingerprint);
    const settings = isNew ? { caCertificate: `${trusted}\n${certificate}` } : {};
    return { patch: { settings }, deed: { code: 'certificate-trusted', values: { fingerprint } } };
  });
};

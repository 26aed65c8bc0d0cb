import { z } from 'zod';
import { definePortType, directionsByPath } from './definition';
import { field, password, pem, tcpPort, text } from './field';
import { folderLikeFields, temporaryNameField } from './folder-like';

const fields = z.strictObject({
  host: field(z.string().trim().min(1).max(255), {
    group: 'connection',
    destination: true,
    placeholder: 'ftp.example.com',
  }),
  /** Null is 21, or 990 with implicit TLS. */
  tcpPort: field(tcpPort().nullable().default(null), { group: 'connection', destination: true, placeholder: '21' }),
  username: field(text(255), { group: 'login' }),
  password: field(password(), { group: 'login', secret: true }),
  tls: field(z.enum(['explicit', 'implicit', 'none']).default('explicit'), { group: 'security' }),
  caCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  ...folderLikeFields,
  temporaryName: temporaryNameField,
});
export type FtpSettings = z.infer<typeof fields>;

export const ftp = definePortType({
  fields,
  schema: fields,
  defaultConcurrency: 4,
  receiveLabel: 'download',
  host: (settings) => settings.host,
  ...directionsByPath,
});

import * as z from 'zod';
import { fieldProblem } from '../problem';
import { definePortType, directionsByPath, stagesToLogin } from './definition';
import { field, pem, tcpPort } from './field';
import { checkMovePath, folderLikeFields, nameEncodingField, temporaryNameField } from './folder-like';
import { choice, hostName, withPastedAddress } from './pasted';
import { proxyField } from './proxy-field';

/** A line break would end the command that carries the value. */
const oneLine = (text: z.ZodString): z.ZodDefault<z.ZodString> =>
  text.refine((value) => !/[\r\n\0]/.test(value), fieldProblem('line-break')).default('');

const password = z
  .string()
  .max(4096)
  .overwrite((pasted) => pasted.replace(/[\r\n]+$/, ''));

const fields = z.strictObject({
  host: field(hostName(), { group: 'connection', destination: true, placeholder: 'ftp.example.com' }),
  /** Null is 21, or 990 with implicit TLS. */
  tcpPort: field(tcpPort().nullable().default(null), { group: 'connection', destination: true, placeholder: '21' }),
  username: field(oneLine(z.string().trim().max(255)), { group: 'login' }),
  password: field(oneLine(password), { group: 'login', secret: true }),
  tls: field(choice(['explicit', 'implicit', 'none']).default('explicit'), { group: 'security' }),
  caCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  proxy: proxyField,
  ...folderLikeFields,
  temporaryName: temporaryNameField,
  nameEncoding: nameEncodingField,
});
export type FtpSettings = z.infer<typeof fields>;

export function ftpTcpPort({ tcpPort, tls }: FtpSettings): number {
  return tcpPort ?? (tls === 'implicit' ? 990 : 21);
}

/** `ftp://` never switches TLS off. `ftps://` is implicit TLS, but on TCP port 21 people mean explicit by it. */
function withPastedFtpAddress(input: unknown): unknown {
  const isOnPort21 = /:21(?:\/|\s*$)/.test(String((input as { host?: unknown } | null)?.host));
  const ftps = { tls: isOnPort21 ? 'explicit' : 'implicit' };
  return withPastedAddress({ ftp: {}, ftpes: { tls: 'explicit' }, ftps })(input);
}

export const ftp = definePortType({
  fields,
  schema: z.preprocess(withPastedFtpAddress, fields.superRefine(checkMovePath)),
  spreadAddress: withPastedFtpAddress,
  defaultConcurrency: 8,
  receiveLabel: 'download',
  host: (settings) => settings.host,
  folderRoot: (settings, isAbsolute) => [settings.host, ftpTcpPort(settings), settings.username, isAbsolute],
  login: (settings) => ({
    address: `${settings.host}:${ftpTcpPort(settings)}`,
    account: JSON.stringify([settings.username, settings.password]),
  }),
  stages: ({ tls }) => [...stagesToLogin(tls !== 'none'), 'folder'],
  ...directionsByPath,
});

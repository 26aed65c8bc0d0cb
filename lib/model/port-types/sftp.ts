import * as z from 'zod';
import { keyIdSchema } from '../key';
import { definePortType, directionsByPath, stagesToLogin } from './definition';
import { field, password, pem, tcpPort, text } from './field';
import { checkMovePath, folderLikeFields, nameEncodingField, temporaryNameField } from './folder-like';
import { hostKeySchema } from './host-key';
import { hostName, withPastedAddress } from './pasted';
import { proxyField } from './proxy-field';

const hostKeys = z
  .array(hostKeySchema)
  .max(32)
  .overwrite((keys) => [...new Set(keys)]);

const fields = z.strictObject({
  host: field(hostName(), { group: 'connection', destination: true, placeholder: 'sftp.example.com' }),
  tcpPort: field(tcpPort().default(22), { group: 'connection', destination: true }),
  username: field(text(255), { group: 'login' }),
  password: field(password(), { group: 'login', secret: true }),
  privateKey: field(pem(), { group: 'login', secret: true, neverSent: true, control: 'ssh-key' }),
  passphrase: field(password(), { group: 'login', secret: true, neverSent: true }),
  sshKey: field(keyIdSchema.default(''), { group: 'login', advanced: true, key: { kind: 'ssh', needsPrivate: true } }),
  hostKeys: field(hostKeys.default([]), { group: 'security', control: 'host-keys' }),
  legacyAlgorithms: field(z.boolean().default(false), { group: 'security', advanced: true }),
  proxy: proxyField,
  ...folderLikeFields,
  temporaryName: temporaryNameField,
  nameEncoding: nameEncodingField,
});
export type SftpSettings = z.infer<typeof fields>;

const spreadAddress = withPastedAddress({ sftp: {}, ssh: {} });

export const sftp = definePortType({
  fields,
  schema: z.preprocess(spreadAddress, fields.superRefine(checkMovePath)),
  spreadAddress,
  defaultConcurrency: 512,
  receiveLabel: 'download',
  host: (settings) => settings.host,
  folderRoot: ({ host, tcpPort, username }, isAbsolute) => [host, tcpPort, username, isAbsolute],
  login: ({ host, tcpPort, username, password, privateKey }) => ({
    address: `${host}:${tcpPort}`,
    account: JSON.stringify([username, password, privateKey]),
  }),
  stages: () => [...stagesToLogin(true), 'folder'],
  ...directionsByPath,
});

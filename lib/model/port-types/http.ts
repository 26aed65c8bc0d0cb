import { z } from 'zod';
import { definePortType } from './definition';
import { field, password, pem, text } from './field';

const authSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('none') }),
  z.strictObject({
    type: z.literal('basic'),
    username: field(text(255), { group: 'login' }),
    password: field(password(), { group: 'login', secret: true }),
  }),
  z.strictObject({ type: z.literal('bearer'), token: field(text(8192), { group: 'login', secret: true }) }),
  z.strictObject({
    type: z.literal('oauth2'),
    tokenUrl: field(text(2048), { group: 'login', destination: true, control: 'url' }),
    clientId: field(text(), { group: 'login' }),
    clientSecret: field(password(), { group: 'login', secret: true }),
    scope: field(text(), { group: 'login' }),
  }),
]);

const fields = z.strictObject({
  url: field(text(2048), { group: 'send', destination: true, control: 'url', placeholder: 'https://api.example.com/orders/{name}' }),
  method: field(z.enum(['POST', 'PUT', 'PATCH']).default('POST'), { group: 'send' }),
  receiveUrl: field(text(2048), { group: 'receive', destination: true, control: 'url' }),
  auth: field(authSchema.default({ type: 'none' }), { group: 'login' }),
  headers: field(z.record(z.string(), z.string()).default({}), { group: 'login', control: 'headers' }),
  caCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  clientCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  clientKey: field(pem(), { group: 'security', secret: true, control: 'multiline', advanced: true }),
  clientKeyPassphrase: field(password(), { group: 'security', secret: true, advanced: true }),
});
export type HttpSettings = z.infer<typeof fields>;

export const http = definePortType({
  fields,
  schema: fields,
  defaultConcurrency: 16,
  receiveLabel: 'receive',
  host: ({ url, receiveUrl }) => (url || receiveUrl ? new URL(url || receiveUrl).hostname : ''),
  canSend: (settings) => settings.url !== '',
  canReceive: (settings) => settings.receiveUrl !== '',
});

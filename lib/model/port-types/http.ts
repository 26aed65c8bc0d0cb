import * as z from 'zod';
import { fieldProblem } from '../problem';
import { definePortType, stagesToLogin } from './definition';
import { field, password, pem, text } from './field';
import { headersSchema } from './http-headers';
import { choice, unescaped } from './pasted';
import { proxyField } from './proxy-field';
import { parseWebAddress, webAddress, withScheme } from './web-address';

const username = z
  .string()
  .trim()
  .max(255)
  .refine((name) => !name.includes(':'), fieldProblem('basic-username'));

const bearerToken = z
  .string()
  .trim()
  .max(8192)
  .overwrite((token) => token.replace(/^(?:bearer\s+)+/i, ''))
  .refine((token) => !/\p{Cc}/u.test(token), fieldProblem('line-break'));

const formField = z
  .string()
  .trim()
  .min(1)
  .max(255)
  .refine((name) => !/\p{Cc}/u.test(name), fieldProblem('line-break'));

/** These are shown to all who see the port, so the secret has no place among them. */
const extraField = /^(?!(?:grant_type|client_id|client_secret)=)[\w.:-]+=/;
const extraFields = z
  .string()
  .trim()
  .max(4096)
  .overwrite((form) =>
    form
      .split('&')
      .map((pair) => pair.trim().replace(/\s*=\s*/, '='))
      .filter(Boolean)
      .join('&'),
  )
  .refine(
    (form) => form === '' || form.split('&').every((pair) => extraField.test(pair)),
    fieldProblem('oauth-fields'),
  );

const authSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('none') }),
  z.strictObject({
    type: z.literal('basic'),
    username: field(username.default(''), { group: 'login' }),
    password: field(password(), { group: 'login', secret: true }),
  }),
  z.strictObject({
    type: z.literal('bearer'),
    token: field(bearerToken.default(''), { group: 'login', secret: true }),
  }),
  z.strictObject({
    type: z.literal('oauth2'),
    tokenUrl: field(webAddress().default(''), { group: 'login', destination: true, control: 'url' }),
    clientId: field(text(), { group: 'login' }),
    clientSecret: field(password(), { group: 'login', secret: true }),
    scope: field(text(), { group: 'login' }),
    audience: field(z.string().trim().max(1024).optional(), { group: 'login' }),
    extraFields: field(extraFields.optional(), { group: 'login', placeholder: 'resource=orders&tenant=acme' }),
    /** Every token server must take them in the header, but some are set up to take them only in the body. */
    credentialsIn: field(choice(['header', 'body']).default('header'), { group: 'login', advanced: true }),
  }),
]);

const receiveUrl = webAddress().refine((url) => !url.includes('{name}'), fieldProblem('url-name-in-receive'));

const fields = z.strictObject({
  url: field(webAddress().default(''), {
    group: 'send',
    destination: true,
    control: 'url',
    placeholder: 'https://api.example.com/orders/{name}',
  }),
  method: field(choice(['POST', 'PUT', 'PATCH']).default('POST'), { group: 'send' }),
  body: field(choice(['raw', 'multipart']).default('raw'), { group: 'send', advanced: true }),
  formField: field(formField.default('file'), {
    group: 'send',
    advanced: true,
    shownWhen: { name: 'body', value: 'multipart' },
  }),
  successText: field(text(), { group: 'send', advanced: true, placeholder: '"errcode":0' }),
  receiveUrl: field(receiveUrl.default(''), { group: 'receive', destination: true, control: 'url' }),
  auth: field(authSchema.default({ type: 'none' }), { group: 'login' }),
  headers: field(headersSchema.default({}), { group: 'login', control: 'headers' }),
  caCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  clientCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  clientKey: field(pem(), { group: 'security', secret: true, neverSent: true, control: 'multiline', advanced: true }),
  clientKeyPassphrase: field(password(), { group: 'security', secret: true, neverSent: true, advanced: true }),
  proxy: proxyField,
});
export type HttpSettings = z.infer<typeof fields>;

/** Moves a `user:password@` out of the URLs and into `auth`. One that cannot go there stays, and is refused. */
function withPastedLogin(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const settings: Record<string, unknown> = { ...input };
  const authType = (settings.auth as { type?: unknown } | null)?.type ?? 'none';
  if (authType !== 'none' && authType !== 'basic') return input;
  let moved: string | undefined;
  for (const name of ['url', 'receiveUrl']) {
    const address = settings[name];
    const [, scheme, login, rest] =
      (typeof address === 'string' && /^(https?:\/\/)([^/?]*)@(.*)$/i.exec(withScheme(address))) || [];
    if (login === undefined || login !== (moved ?? login)) continue;
    moved = login;
    const [user, ...secret] = login.split(':').map(unescaped);
    settings[name] = `${scheme}${rest}`;
    settings.auth = {
      ...(settings.auth as object),
      type: 'basic',
      username: user,
      ...(secret.length > 0 && { password: secret.join(':') }),
    };
  }
  return settings;
}

/** No secret is required, since a copied or imported port comes without them. */
function checkTogether(settings: HttpSettings, context: z.RefinementCtx): void {
  const { auth, headers, clientCertificate, clientKey } = settings;
  const refuse = (code: string, ...path: string[]): void =>
    context.addIssue({ code: 'custom', path, ...fieldProblem(code) });
  if (auth.type === 'oauth2') {
    for (const name of ['tokenUrl', 'clientId'] as const) if (!auth[name]) refuse('login-incomplete', 'auth', name);
  }
  if (auth.type !== 'none' && Object.keys(headers).some((name) => name.toLowerCase() === 'authorization')) {
    refuse('header-authorization', 'headers');
  }
  if (clientKey && !clientCertificate) refuse('client-certificate-missing', 'clientCertificate');
}

export const http = definePortType({
  fields,
  schema: z.preprocess(withPastedLogin, fields.superRefine(checkTogether)),
  spreadAddress: withPastedLogin,
  defaultConcurrency: 16,
  receiveLabel: 'receive',
  host: (settings) => parseWebAddress(settings.url || settings.receiveUrl)?.hostname ?? '',
  stages: ({ url, receiveUrl }) => stagesToLogin([url, receiveUrl].some((address) => /^https:/i.test(address))),
  sendSetting: 'url',
  canSend: (settings) => settings.url !== '',
  canReceive: (settings) => settings.receiveUrl !== '',
});

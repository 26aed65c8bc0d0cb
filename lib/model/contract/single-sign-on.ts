import * as z from 'zod';
import { roleSchema } from '../actor';
import { scopeFields } from '../scope';
import { change, instant, nothing, plainText, read } from './operation';

export const ssoPaths = { start: '/api/sso/start', callback: '/api/sso/callback' };

export const ssoFailures = [
  'expired',
  'denied',
  'provider',
  'no-role',
  'no-email',
  'email-taken',
  'last-admin',
] as const;
export type SsoFailure = (typeof ssoFailures)[number];

export const ssoDefaults = { scopes: 'openid email profile', roleClaim: 'groups', allowsPasswords: true };

const ruleSchema = z.strictObject({ value: plainText.min(1).max(500), role: roleSchema, ...scopeFields });

const settingsSchema = z.strictObject({
  /** Where people open the console. The redirect URI is this and `/api/sso/callback`. */
  consoleUrl: plainText.min(1).max(2000),
  issuer: plainText.min(1).max(2000),
  clientId: plainText.min(1).max(500),
  scopes: plainText.max(1000),
  /** A claim's name, or a dotted path into one. */
  roleClaim: plainText.min(1).max(500),
  /** The first whose value the claim has gives the role. Without one there is no login. */
  rules: z.array(ruleSchema).min(1).max(200),
  allowsPasswords: z.boolean(),
});
export type SsoView = z.output<typeof settingsSchema>;

/** Null while single sign-on is not set up. */
const ssoSchema = z.object({ settings: settingsSchema.nullable() });

export const singleSignOnOperations = {
  /** `ssoUrl` is where a login by single sign-on begins. */
  getLoginMethods: read('anyone', nothing, z.object({ allowsPasswords: z.boolean(), ssoUrl: z.string().nullable() })),
  /** `attempt` goes into a cookie, and the browser to `url`. */
  startSingleSignOn: change(
    'anyone',
    z.strictObject({ next: z.string().max(2000) }),
    z.object({ url: z.string(), attempt: z.string() }),
  ),
  /** `query` is what the provider sent the browser back with. */
  finishSingleSignOn: change(
    'anyone',
    z.strictObject({ query: z.string().max(16_384), attempt: z.string().max(8192) }),
    z.object({ secret: z.string(), expiresAt: instant, next: z.string() }),
  ),

  getSingleSignOn: read('admin', nothing, ssoSchema),
  /** What is left out stays. The secret is write-only, and is needed again for another issuer. */
  saveSingleSignOn: change('admin', settingsSchema.extend({ clientSecret: plainText.max(2000) }).partial(), ssoSchema),
  removeSingleSignOn: change('admin', nothing, nothing),
};

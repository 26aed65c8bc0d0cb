import * as z from 'zod';
import { roleSchema } from '../actor';
import { scopeFields } from '../scope';
import { change, instant, nothing, pageOf, paging, plainText, read } from './operation';
import { singleSignOnOperations } from './single-sign-on';

const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email({ pattern: z.regexes.html5Email }));
const newPassword = z.string().min(8).max(1024);
const oneId = z.strictObject({ id: z.string().max(100) });

/** Both lists are null for one who may reach every port. */
const grant = { role: roleSchema, ports: z.array(z.string()).nullable(), partners: z.array(z.string()).nullable() };

const userSchema = z.object({
  id: z.string(),
  email: z.string(),
  ...grant,
  usesSingleSignOn: z.boolean(),
  createdAt: instant,
});
const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  ...grant,
  createdAt: instant,
  /** The user who made it, by hand or with another token of theirs. */
  userId: z.string().nullable(),
  expiresAt: instant.nullable(),
  lastUsedAt: instant.nullable(),
});

/** `secret` goes into the session cookie, and nowhere else. */
const sessionSchema = z.object({ secret: z.string(), expiresAt: instant });

/** `browser` goes into a cookie that outlives the session, and comes back with the next login. */
const loginSchema = sessionSchema.extend({ browser: z.string() });

export const accessOperations = {
  ...singleSignOnOperations,
  getSetupState: read('anyone', nothing, z.object({ needsFirstAdmin: z.boolean() })),
  /** `code` comes from the one-time link, `/setup?code=…`. */
  createFirstAdmin: change(
    'anyone',
    z.strictObject({ code: z.string().trim().max(200), email, password: newPassword }),
    loginSchema,
  ),
  logIn: change(
    'anyone',
    z.strictObject({ email, password: z.string().min(1).max(1024), browser: z.string().max(4096).optional() }),
    loginSchema,
  ),
  logOut: change('anyone', z.strictObject({ secret: z.string().max(200) }), nothing),
  /** Ends the user's other sessions, and starts a new one. */
  changeOwnPassword: change(
    'viewer',
    z.strictObject({ current: z.string().max(1024), password: newPassword }),
    sessionSchema,
  ),
  /** The ports that take uploads. It is all that an uploader can read. */
  listUploadPorts: read('operator', z.strictObject(paging), pageOf(z.object({ id: z.string() }))),

  listUsers: read('admin', z.strictObject(paging), pageOf(userSchema)),
  addUser: change(
    'admin',
    z.strictObject({ email, role: roleSchema, ...scopeFields, password: newPassword }),
    userSchema,
  ),
  /** What is left out stays. Null for both `ports` and `partners` lifts the limit. */
  setUserRole: change('admin', oneId.extend({ role: roleSchema.optional(), ...scopeFields }), userSchema),
  resetPassword: change('admin', z.strictObject({ email, password: newPassword }), nothing),
  /** Revokes the tokens that the user made, unless told to keep them. */
  removeUser: change('admin', oneId.extend({ keepTokens: z.boolean().default(false) }), nothing),
  listTokens: read('admin', z.strictObject({ ...paging, userId: plainText.max(100).optional() }), pageOf(tokenSchema)),
  /** The only answer that holds the token. */
  createToken: change(
    'admin',
    z.strictObject({
      name: z.string().trim().min(1).max(100),
      role: roleSchema,
      ...scopeFields,
      expiresAt: instant.nullable().default(null),
    }),
    tokenSchema.extend({ token: z.string() }),
  ),
  revokeToken: change('admin', oneId, nothing),
};

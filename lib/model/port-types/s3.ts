import * as z from 'zod';
import { fieldProblem } from '../problem';
import { definePortType, directionsByPath, stagesToLogin } from './definition';
import { field, pem, text } from './field';
import { checkMovePath, folderLikeFields } from './folder-like';
import { choice } from './pasted';
import { proxyField } from './proxy-field';
import { withPastedBucket } from './s3-pasted';
import { parseWebAddress, webAddress } from './web-address';

const matching = (pattern: RegExp, code: string): z.ZodString =>
  z
    .string()
    .trim()
    .max(255)
    .refine((value) => pattern.test(value), fieldProblem(code));

const endpoint = webAddress().refine(
  (address) => /^(?:https?:\/\/[^/?#]+\/?)?$/i.test(address),
  fieldProblem('s3-endpoint'),
);
const region = matching(/^[\w-]{0,63}$/, 's3-region').overwrite((code) => code.toLowerCase() || 'us-east-1');

/** Terminals and mail break a long one into lines. */
const sessionToken = z
  .string()
  .max(16_384)
  .overwrite((token) => token.replace(/\s/g, ''))
  .refine((token) => /^[!-~]*$/.test(token), fieldProblem('s3-session-token'));

const fields = z.strictObject({
  /** Empty is Amazon S3. */
  endpoint: field(endpoint.default(''), {
    group: 'connection',
    destination: true,
    placeholder: 'https://s3.example.com',
  }),
  region: field(region.default('us-east-1'), { group: 'connection' }),
  bucket: field(matching(/^[a-z\d][\w.-]*$/i, 's3-bucket'), { group: 'connection' }),
  addressing: field(choice(['auto', 'path', 'host']).default('auto'), { group: 'connection', advanced: true }),
  /** Empty makes unsigned requests, for a public bucket. */
  accessKeyId: field(matching(/^[^\s,/\P{ASCII}\p{Cc}]*$/u, 's3-access-key').default(''), { group: 'login' }),
  secretAccessKey: field(text(), { group: 'login', secret: true }),
  /** Of temporary credentials. */
  sessionToken: field(sessionToken.default(''), { group: 'login', secret: true, advanced: true }),
  caCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  proxy: proxyField,
  ...folderLikeFields,
});
export type S3Settings = z.infer<typeof fields>;

export function endpointOf({ endpoint, region }: S3Settings): string {
  return endpoint || `https://s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
}

function checkPaths(settings: S3Settings, context: z.RefinementCtx): void {
  for (const name of ['sendPath', 'receivePath', 'movePath'] as const) {
    if (/^s3a?:\/\//i.test(settings[name]))
      context.addIssue({ code: 'custom', path: [name], ...fieldProblem('s3-other-bucket') });
  }
}

export const s3 = definePortType({
  fields,
  schema: z.preprocess(withPastedBucket, fields.superRefine(checkPaths).superRefine(checkMovePath)),
  spreadAddress: withPastedBucket,
  defaultConcurrency: 64,
  receiveLabel: 'download',
  host: (settings) => parseWebAddress(endpointOf(settings))?.hostname ?? '',
  folderRoot: (settings) => [parseWebAddress(endpointOf(settings))?.host, settings.bucket],
  stages: ({ endpoint }) => [...stagesToLogin(!/^http:/i.test(endpoint)), 'folder'],
  ...directionsByPath,
});

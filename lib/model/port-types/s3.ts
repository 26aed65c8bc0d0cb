import { z } from 'zod';
import { definePortType, directionsByPath } from './definition';
import { field, pem, text } from './field';
import { folderLikeFields } from './folder-like';

const fields = z.strictObject({
  /** Empty is Amazon S3. */
  endpoint: field(text(), { group: 'connection', destination: true, placeholder: 'https://s3.example.com' }),
  region: field(z.string().trim().min(1).max(64).default('us-east-1'), { group: 'connection' }),
  bucket: field(z.string().trim().min(1).max(255), { group: 'connection' }),
  accessKeyId: field(text(255), { group: 'login' }),
  secretAccessKey: field(text(), { group: 'login', secret: true }),
  caCertificate: field(pem(), { group: 'security', control: 'multiline', advanced: true }),
  ...folderLikeFields,
});
export type S3Settings = z.infer<typeof fields>;

export const s3 = definePortType({
  fields,
  schema: fields,
  defaultConcurrency: 16,
  receiveLabel: 'download',
  host: ({ endpoint, region }) => (endpoint ? new URL(endpoint).hostname : `s3.${region}.amazonaws.com`),
  ...directionsByPath,
});

import { Readable } from 'node:stream';
import { importTemplate, importTemplateName } from '@/lib/model/import-template';
import type { Handler } from '../../context';

export const getImportTemplate: Handler<'getImportTemplate'> = async () => ({
  name: importTemplateName,
  body: Readable.from([Buffer.from(importTemplate())]),
});

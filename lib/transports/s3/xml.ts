import { XMLParser } from 'fast-xml-parser';
import type * as z from 'zod';

const parser = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  // This also turns on numeric references, which some stores use for quotes.
  htmlEntities: true,
  isArray: (name) => name === 'Contents' || name === 'CommonPrefixes' || name === 'Upload',
});

/** The document's root element, or undefined if it is not `root` or does not fit the schema. */
export function readXml<Schema extends z.ZodType>(
  body: Buffer,
  root: string,
  schema: Schema,
): z.output<Schema> | undefined {
  try {
    return schema.parse(parser.parse(body.toString().trimStart())[root]);
  } catch {
    return undefined;
  }
}

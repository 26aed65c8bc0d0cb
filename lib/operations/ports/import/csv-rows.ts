import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, type Info, parse } from 'csv-parse';
import { Problem } from '@/lib/model/problem';

const mostColumns = 500;
/** Empty ones included. */
const mostRows = 100_000;
const mostRowBytes = 1024 ** 2;
const chunkBytes = 16 * 1024;

/** `number` is as a spreadsheet shows it: an empty row counts, and a line break inside a cell does not. */
export type CsvRow = { number: number; cells: string[] };

async function* chunksOf(bytes: Buffer): AsyncIterable<Buffer> {
  for (let start = 0; start < bytes.length; start += chunkBytes) {
    yield bytes.subarray(start, start + chunkBytes);
    await nextTurn();
  }
}

/** Excel saves every row that was ever formatted, which can be a million. */
export function withoutEmptyEnd(text: string): string {
  let end = text.length;
  while (end > 0 && ',;\t \r\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** The rows that hold anything. Quotes are read strictly, since a stray one could swallow the rows after it. */
export async function* csvRows(bytes: Buffer, delimiter: string): AsyncIterable<CsvRow> {
  const parser = parse({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    bom: true,
    info: true,
    trim: true,
    skip_empty_lines: true,
    relax_column_count: true,
    ignore_last_delimiters: mostColumns + 1,
    max_record_size: mostRowBytes,
  });
  const source = Readable.from(chunksOf(bytes));
  try {
    for await (const { record: cells, info } of source.pipe(parser) as AsyncIterable<{
      record: string[];
      info: Info;
    }>) {
      const row = info.records + info.empty_lines;
      if (row > mostRows) throw new Problem('too-large', 'csv-too-many-rows', { limit: mostRows });
      if (cells.length > mostColumns) throw new Problem('too-large', 'csv-too-wide', { row, limit: mostColumns });
      if (cells.some((cell) => /[\0\ufffd]/.test(cell))) throw new Problem('invalid', 'csv-encoding', { row });
      if (cells.some((cell) => cell.trim())) yield { number: row, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's message quotes the cell, which may be a secret.
    const row = parser.info.records + parser.info.empty_lines + 1;
    if (error.code !== 'CSV_MAX_RECORD_SIZE') throw new Problem('invalid', 'csv-quote', { row });
    throw new Problem('too-large', 'csv-row-too-long', { row, limitBytes: mostRowBytes });
  } finally {
    source.destroy();
  }
}

import { isDeepStrictEqual } from 'node:util';
import { Problem } from '@/lib/model/problem';
import { type Column, columnsOf, mappingOf, refuseUnclearColumns } from './csv-columns';
import { entryOfRow, type FileEntry } from './csv-entry';
import { findHeader } from './csv-header';
import { type CsvRow, csvRows, withoutEmptyEnd } from './csv-rows';
import { refuseTooMany } from './limits';

type CsvFile = { columns: Column[]; entries(): Promise<FileEntry[]> };

/** Reads as far as the headings. `pairs` are `HEADING=FIELD`. */
export async function openCsv(text: string, pairs: string[]): Promise<CsvFile> {
  if (text.startsWith('PK\x03\x04')) throw new Problem('invalid', 'csv-workbook');
  if (text.slice(0, 100).includes('\0')) throw new Problem('invalid', 'csv-encoding', { row: 1 });
  const bytes = Buffer.from(withoutEmptyEnd(text));
  const mapping = mappingOf(pairs);
  const header = await findHeader(bytes, mapping);
  const columns = columnsOf(header, mapping);

  async function entries(): Promise<FileEntry[]> {
    refuseUnclearColumns(columns, header.number);
    const found: FileEntry[] = [];
    let values = 0;
    // Sheets that were pasted together repeat their headings.
    const isPort = ({ number, cells }: CsvRow): boolean =>
      number > header.number && !isDeepStrictEqual(cells, header.cells);
    for await (const row of csvRows(bytes, header.delimiter)) {
      if (!isPort(row)) continue;
      // A cell can hold a list, or JSON.
      for (const cell of row.cells) if (cell) values += cell.split(/[\r\n,;，；[{]/).length;
      refuseTooMany(found.length + 1, values);
      found.push(entryOfRow(row, columns));
    }
    if (found.length === 0) throw new Problem('invalid', 'csv-no-ports', { row: header.number });
    return found;
  }
  return { columns, entries };
}

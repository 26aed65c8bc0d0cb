import { Problem } from '@/lib/model/problem';
import { fieldUnder, type Mapping } from './csv-columns';
import { type CsvRow, csvRows } from './csv-rows';
import { portTypeOf } from './typed-values';

const delimiters = [',', ';', '\t', '|'];
const mostRowsAbove = 20;

type Header = CsvRow & { delimiter: string };

const widthOf = ({ cells }: CsvRow): number => cells.filter(Boolean).length;

/**
 * The first row that names `id` and `type`, with the separator that makes it so. Failing that, the user's headings are
 * their own, and it is the widest row above the first port.
 */
export async function findHeader(bytes: Buffer, mapping: Mapping): Promise<Header> {
  let widest: Header | undefined;
  let fault: Problem | undefined;
  for (const delimiter of delimiters) {
    let [rowsRead, isAbovePorts] = [0, true];
    try {
      for await (const row of csvRows(bytes, delimiter)) {
        const fields = row.cells.map((cell) => fieldUnder(cell, mapping));
        if (fields.includes('id') && fields.includes('type')) return { ...row, delimiter };
        if (widthOf(row) > 1 && row.cells.some(portTypeOf)) isAbovePorts = false;
        if (isAbovePorts && widthOf(row) > (widest ? widthOf(widest) : 1)) widest = { ...row, delimiter };
        if (++rowsRead > mostRowsAbove) break;
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // With the wrong separator, good quotes look misplaced.
      if (error.code !== 'csv-quote') throw error;
      fault ??= error;
    }
  }
  if (widest) return widest;
  throw fault ?? new Problem('invalid', 'csv-no-header');
}

import { roundedPercent } from '@/lib/model/spans';
import { givenOnly, listRemotely, textRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable, shortDuration } from './print';

type ReportFlags = RemoteFlags & { from?: string; until?: string; partner?: string; csv?: boolean };

const delay = (seconds: number | null): string => (seconds === null ? '-' : shortDuration(seconds));

export async function printReport(flags: ReportFlags): Promise<void> {
  const query = givenOnly({ from: flags.from, until: flags.until, partner: flags.partner });
  if (flags.csv) {
    const csv = await textRemotely(flags, '/reports/partners.csv', { method: 'GET', query });
    // Decoding has dropped the byte order mark, by which Excel knows UTF-8.
    return void process.stdout.write(`\ufeff${csv}`);
  }
  const rows = await listRemotely<'getPartnerReport'>(flags, '/reports/partners', query);
  if (flags.json) return printJson(rows);
  if (rows.length === 0) return console.log('There is nothing to report for this period.');
  printTable(
    ['PARTNER', 'AVAILABILITY', 'INCIDENTS', 'SENT', 'RECEIVED', 'MEDIAN', 'P95', 'MET', 'MISSED'],
    rows.map((row) => [
      row.portId ? `(port ${row.portId})` : row.partner,
      `${roundedPercent(row.availability)}%`,
      row.incidents,
      row.filesSent,
      row.filesReceived,
      delay(row.medianDelaySeconds),
      delay(row.p95DelaySeconds),
      row.deadlinesMet,
      row.deadlinesMissed,
    ]),
  );
}

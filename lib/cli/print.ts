import Table from 'cli-table3';
import { durationText } from '@/lib/i18n/amounts';

const borders = ['top', 'bottom', 'left', 'right', 'mid', 'middle', 'top-left', 'top-mid', 'top-right'].concat([
  'bottom-left',
  'bottom-mid',
  'bottom-right',
  'left-mid',
  'mid-mid',
  'right-mid',
]);

/** Strips control characters, so that a name or a partner's reply cannot inject escape sequences. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export function printTable(head: string[], rows: (string | number)[][]): void {
  const table = new Table({
    head,
    chars: Object.fromEntries(borders.map((border) => [border, ''])),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 2 },
  });
  for (const row of rows) table.push(row.map((cell) => printable(String(cell))));
  console.log(table.toString().replace(/ +$/gm, ''));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** "1h 30m". */
export function shortDuration(seconds: number): string {
  return durationText(seconds, (unit, count) => `${count}${unit[0]}`);
}

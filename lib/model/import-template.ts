import { importColumns } from './import-fields';

const examples: Record<string, string>[] = [
  { type: 'sftp', host: 'sftp.example.com', tcpPort: '22', username: 'acme', sendPath: '/in', receivePath: '/out' },
  { type: 'ftp', host: 'ftp.example.com', username: 'acme', tls: 'explicit', sendPath: '/in' },
  { type: 'http', url: 'https://api.example.com/orders', 'auth.type': 'basic', username: 'acme' },
  { type: 's3', bucket: 'example-orders', region: 'eu-west-1', sendPath: 'in' },
];

export const importTemplateName = 'breakwater-ports-template.csv';

/** The usual settings of the usual types, with a row for each. No cell needs quotes. The byte order mark is for Excel. */
export function importTemplate(): string {
  const settings = importColumns(['sftp', 'ftp', 'http', 's3']).filter(
    ({ path, traits, variant }) => path[0] === 'settings' && !traits.advanced && !variant,
  );
  const names = ['id', 'type', 'partner', 'priority', 'contact', ...settings.map(({ name }) => name)];
  const rows = examples.map(
    (example): Record<string, string> => ({ id: `example-${example.type}`, partner: 'Example', ...example }),
  );
  return `\ufeff${[names, ...rows.map((row) => names.map((name) => row[name] ?? ''))].join('\r\n')}\r\n`;
}

import { lstatSync, readdirSync, type Stats } from 'node:fs';

export function timeStamp({ mtime }: Stats): string {
  return mtime.toISOString().replace(/\D/g, '').slice(0, 14);
}

export function factsOf(stats: Stats): string {
  const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'dir' : 'OS.unix=slink:elsewhere';
  return `Type=${type};Size=${stats.size};Modify=${timeStamp(stats)};`;
}

function longForm(stats: Stats): string {
  const type = stats.isFile() ? '-' : stats.isDirectory() ? 'd' : 'l';
  const [, day, month, , time = ''] = stats.mtime.toUTCString().split(' ');
  return `${type}rw-r--r--    1 1000     1000     ${String(stats.size).padStart(8)} ${month} ${day} ${time.slice(0, 5)}`;
}

/** Names go out as the bytes that they are. */
export function listingOf(folder: string, verb: string): Buffer {
  const describe = verb === 'MLSD' ? factsOf : longForm;
  return Buffer.concat(
    readdirSync(folder, 'buffer').flatMap((name) => {
      const stats = lstatSync(Buffer.concat([Buffer.from(`${folder}/`), name]));
      return [Buffer.from(`${describe(stats)} `), name, Buffer.from('\r\n')];
    }),
  );
}

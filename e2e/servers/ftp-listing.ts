import { lstatSync, readdirSync, type Stats } from 'node:fs';

/** What the server says of a file. MLSD leaves out a fact that is null, and SIZE and MDTM are refused. */
export type Stated = { type: 'file' | 'dir' | 'link' | null; size: number | null; modifiedAt: Date | null };

export function truthOf(stats: Stats): Stated {
  const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'dir' : 'link';
  return { type, size: stats.size, modifiedAt: stats.mtime };
}

export function timeStamp(time: Date): string {
  return time.toISOString().replace(/\D/g, '').slice(0, 14);
}

export function factsOf({ type, size, modifiedAt }: Stated): string {
  const facts = {
    Type: type === 'link' ? 'OS.unix=slink:elsewhere' : type,
    Size: size,
    Modify: modifiedAt && timeStamp(modifiedAt),
  };
  return Object.entries(facts)
    .map(([name, value]) => (value === null ? '' : `${name}=${value};`))
    .join('');
}

function longForm({ type, size, modifiedAt }: Stated): string {
  const letter = { file: '-', dir: 'd', link: 'l' }[type ?? 'file'];
  const [, day, month, , time = ''] = (modifiedAt ?? new Date(0)).toUTCString().split(' ');
  return `${letter}rw-r--r--    1 1000     1000     ${String(size ?? 0).padStart(8)} ${month} ${day} ${time.slice(0, 5)}`;
}

/** Names go out as the bytes that they are. */
export function linesOf(folder: string, verb: string, states: (truth: Stated, verb: string) => Stated): Buffer[] {
  const describe = verb === 'MLSD' ? factsOf : longForm;
  return readdirSync(folder, 'buffer').flatMap((name) => {
    const stats = lstatSync(Buffer.concat([Buffer.from(`${folder}/`), name]), { throwIfNoEntry: false });
    return stats ? Buffer.concat([Buffer.from(`${describe(states(truthOf(stats), verb))} `), name]) : [];
  });
}

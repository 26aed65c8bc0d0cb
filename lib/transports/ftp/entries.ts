import { parseList } from 'basic-ftp';
import { listedName, type NameCodec } from '../folder-like/name-encoding';
import type { Facts } from '../folder-like/primitives';

/** One line of a listing. `listedTime` is a time as LIST prints it: in the server's zone, and to the minute at best. */
export type Line = Facts & { name: string; listedTime?: string };

/** Null for a line that names nothing, such as a total or the folder itself. */
type Parsed = Line | null | 'unreadable';

export type Listed = Line & { problem?: 'name-encoding' | 'listing-unreadable' };

export const noFacts: Facts = { kind: null, size: null, modifiedAt: null };

const kindByType: Record<string, Facts['kind']> = { file: 'file', dir: 'folder' };

/** A line of the listing that `command` gave, with one character for each of its bytes. */
export function parseLine(command: string, latin1Line: string, codec: NameCodec | null = null): Listed | null {
  const { name: text, problem } = listedName(Buffer.from(latin1Line, 'latin1'), codec);
  const line = command.startsWith('LIST') ? parseListLine(text) : parseFacts(command === 'NLST' ? ` ${text}` : text);
  if (line === 'unreadable') return { ...noFacts, name: text.slice(0, 200), problem: 'listing-unreadable' };
  // The bytes that could not be decoded may be those of an owner or a month.
  return problem && line && (line.name.includes('\ufffd') || !text.includes('\ufffd')) ? { ...line, problem } : line;
}

/** A line of MLSD or MLST (RFC 3659, section 7). Every fact is optional. */
export function parseFacts(line: string): Parsed {
  const match = /^(\S*=\S*|) (.+)$/s.exec(line);
  if (!match) return parseListLine(line);
  const [, facts = '', name = ''] = match;
  const fact = (key: string): string | undefined => new RegExp(`(?:^|;)${key}=([^;]+)`, 'i').exec(facts)?.[1];
  const type = fact('type')?.toLowerCase();
  if (type === 'cdir' || type === 'pdir' || name === '.' || name === '..') return null;
  return {
    name,
    kind: type === undefined ? null : (kindByType[type] ?? 'other'),
    size: parseSize(fact('size')),
    modifiedAt: parseTime(fact('modify')),
  };
}

/** A line of LIST, in the style of Unix, DOS or IBM i. */
export function parseListLine(line: string): Parsed {
  if (/^(?:total:? +[\d.,]+\w?)?\s*$/i.test(line)) return null;
  return parseIbmLine(line) ?? parseCommonLine(line);
}

export function parseSize(text = ''): number | null {
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** The time of MDTM and MLSD, which is meant to be UTC. */
export function parseTime(text = ''): number | null {
  const [, ...parts] = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(?:\.(\d{1,3}))?/.exec(text) ?? [];
  return Date.parse(`${parts.slice(0, 3).join('-')}T${parts.slice(3, 6).join(':')}Z`) + Number(parts[6] ?? 0) || null;
}

/** AS/400: owner, size, date, time, object type and name. The member of a database file has only the last two. */
function parseIbmLine(line: string): Line | undefined {
  const match = /^\S*\s+(?:(\d+)\s+(\d+[/.-]\d+[/.-]\d+\s+[\d:.]+)\s+)?\*([A-Z]+)\s+(\S.*)$/s.exec(line);
  if (!match) return undefined;
  const [, size, listedTime, type = '', path = ''] = match;
  const name = path.replace(/\/$/, '');
  // A database file holds members as a folder does, but a save file is read whole.
  const isFolder = path !== name || /^(?:D?DIR|FLR|LIB)$/.test(type) || (type === 'FILE' && !/\.SAVF$/i.test(name));
  const isFile = /^(?:D?STMF|DOC|MEM|MBR|FILE)$/.test(type) && !name.includes('/');
  const kind = isFolder ? 'folder' : isFile ? 'file' : 'other';
  // Only a stream file's size is that of its data. Other objects show the storage that they take.
  return { name, kind, size: /STMF|DOC/.test(type) ? parseSize(size) : null, modifiedAt: null, listedTime };
}

function parseCommonLine(line: string): Parsed {
  // The library would take the one for a bare name, and drop the other.
  if (/^(?: |total)/.test(line)) return 'unreadable';
  const oneLine = line.replace(/[\r\n\u2028\u2029]/g, '?');
  try {
    const [entry] = parseList(oneLine);
    if (!entry) return null;
    return {
      name: oneLine === line ? entry.name : line.slice(-entry.name.length),
      kind: entry.isFile ? 'file' : entry.isDirectory ? 'folder' : 'other',
      size: entry.size,
      modifiedAt: null,
      listedTime: entry.rawModifiedAt,
    };
  } catch {
    return 'unreadable';
  }
}

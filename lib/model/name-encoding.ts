import * as z from 'zod';

/** Each keeps ASCII as it is, and has no slash inside another character. */
const nameEncodings = [
  'utf-8',
  'gbk',
  'gb18030',
  'big5',
  'shift_jis',
  'euc-jp',
  'euc-kr',
  'windows-874',
  'windows-1250',
  'windows-1251',
  'windows-1252',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'windows-1258',
  'iso-8859-1',
  'iso-8859-2',
  'iso-8859-15',
  'koi8-r',
  'cp437',
  'cp850',
  'cp866',
] as const;

const aliases = new Map([
  ['gb2312', 'gbk'],
  ['cp936', 'gbk'],
  ['cp950', 'big5'],
  ['sjis', 'shift_jis'],
  ['cp932', 'shift_jis'],
  ['cp949', 'euc-kr'],
  ['latin1', 'iso-8859-1'],
]);

const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[-_\s]/g, '')
    .replace('windows', 'cp');

/** Also as people spell them: `UTF8`, `GB2312`, `Shift-JIS`, `cp1252`. */
export const nameEncodingSchema = z.preprocess((typed) => {
  const name = plain(String(typed));
  return aliases.get(name) ?? nameEncodings.find((encoding) => plain(encoding) === name) ?? typed;
}, z.enum(nameEncodings));

import { fileURLToPath } from 'node:url';

/** A folder for each released format and database. What is in one is never written again. */
export const storedDataRoot = fileURLToPath(new URL('../fixtures/stored-data', import.meta.url));

export const login = { email: 'operator@example.com', password: 'correct horse' };

/** One is kept as a row and one as a file. */
export const waitingFiles = {
  '订单 01.csv': Buffer.from('id,数量\r\n1,2\r\n'),
  'large.bin': Buffer.alloc(40_000, 'large'),
};

/** None of them has work to do, so none is ever connected to. */
export const idlePorts = [
  { id: 'over-sftp', type: 'sftp', settings: { host: 'sftp.invalid', username: 'orders', password: 'sftp secret' } },
  { id: 'over-ftp', type: 'ftp', settings: { host: 'ftp.invalid', username: 'orders', password: 'ftp secret' } },
  { id: 'over-s3', type: 's3', settings: { bucket: 'orders', accessKeyId: 'KEY', secretAccessKey: 's3-secret' } },
].map((port) => ({ ...port, settings: { ...port.settings, sendPath: 'in' } }));

import { mkdir, mkdtemp, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startFtpServer } from '../servers/ftp-server';
import { S3Store } from '../servers/s3-store';
import { startSftpServer } from '../servers/sftp-server';

const modifiedAt = new Date('2026-01-05T06:00:00Z');

/** An SFTP, an FTP and an S3 source. A file that is offered again later has the same size, date and ETag. */
export async function startSources() {
  const ftpRoot = await mkdtemp(join(tmpdir(), 'breakwater-ftp-'));
  await mkdir(join(ftpRoot, 'out'));
  const [sftp, ftp, s3] = await Promise.all([
    startSftpServer(),
    startFtpServer({ root: ftpRoot, tls: 'none' }),
    new S3Store().start(),
  ]);

  return {
    /** Port settings, by type. */
    settings: {
      sftp: sftp.settings,
      ftp: { ...ftp.settings, receivePath: '/out' },
      s3: { ...s3.settings, receivePath: 'out' },
    },
    /** Puts the file at all three. */
    async offer(name: string) {
      const bytes = Buffer.from(`contents of ${name}`);
      s3.put(`out/${name}`, bytes).modifiedAt = modifiedAt;
      for (const root of [sftp.root, ftpRoot]) {
        await writeFile(join(root, 'out', name), bytes);
        await utimes(join(root, 'out', name), modifiedAt, modifiedAt);
      }
    },
    async stop() {
      await Promise.all([sftp.dispose(), ftp.stop(), s3.stop()]);
      await rm(ftpRoot, { recursive: true });
    },
  };
}

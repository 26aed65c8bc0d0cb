import type { PayloadDisk, Staged } from '@/db/payloads/disk';
import type { Cause } from '@/lib/model/cause';
import { DoubtfulDownload, type Source, type SourceFile } from '@/lib/transports/transport';

/** `doubt` is what the source says against the bytes. */
export type Download = { staged: Staged; doubt: Cause | null };

/** Stages a file's data to its end, whatever the source then says of it. */
export async function download(session: Source, file: SourceFile, disk: PayloadDisk): Promise<Download> {
  let doubt: Cause | null = null;
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield* session.fetch(file);
    } catch (error) {
      if (!(error instanceof DoubtfulDownload)) throw error;
      doubt = error.cause;
    }
  }
  const staged = await disk.stage(chunks(), file.size ?? 0);
  return { staged, doubt };
}

import type { Direction } from '@/lib/model/port';
import type { S3Settings } from '@/lib/model/port-types/s3';
import { TransportError } from '@/lib/model/transport-error';
import { checkCertificates } from '@/lib/net/certificates';
import { closingAfter, closingOnFailure } from '@/lib/net/closing-after';
import { checkAnswers } from '../shared/http-probe';
import type { ConnectOptions, Source as Receiving, Sender as Sending, TestOptions, Transport } from '../transport';
import { bucketUrl, prefixOf } from './address';
import { Bucket } from './bucket';
import { partsAtOnce } from './multipart';
import { Sender } from './sender';
import { fetchFile, listFiles, listPage, removeFile } from './source';

function prefixFor(settings: S3Settings, direction: Direction): string {
  return prefixOf(direction === 'send' ? settings.sendPath : settings.receivePath);
}

/** One request that proves the keys and the bucket. Keys that only send need not be allowed to list. */
async function checkAccess(bucket: Bucket, direction: Direction): Promise<void> {
  await listPage(bucket, prefixFor(bucket.settings, direction), { 'max-keys': '1' }).catch((error) => {
    if (direction !== 'send' || error.cause?.code !== 'permission') throw error;
  });
}

async function connect(
  settings: S3Settings,
  { direction, timeoutMs, concurrency, signal }: ConnectOptions,
): Promise<Sending & Receiving> {
  const bucket = new Bucket(settings, { timeoutMs, concurrency: Math.max(concurrency, partsAtOnce) });
  await closingOnFailure(bucket, signal, () => checkAccess(bucket, direction));
  const prefix = prefixFor(settings, direction);
  const sender = new Sender(bucket, prefix);
  return {
    get isOpen() {
      return bucket.client.isOpen;
    },
    send: (file) => sender.send(file),
    list: () => listFiles(bucket, prefix),
    fetch: (file) => fetchFile(bucket, prefix + file.name, file),
    settleMs: settings.settleSeconds * 1000,
    removal:
      settings.afterReceive === 'delete'
        ? { remove: (file) => removeFile(bucket, prefix + file.name, file), leave: async () => {} }
        : undefined,
    close: () => bucket.close(),
  };
}

function test(settings: S3Settings, { timeoutMs, signal, onStage }: TestOptions): Promise<void> {
  return closingAfter(new Bucket(settings, { timeoutMs, concurrency: 1, onStage }), signal, async (bucket) => {
    try {
      await checkAccess(bucket, settings.receivePath ? 'receive' : 'send');
      onStage('folder');
    } catch (error) {
      const code = error instanceof TransportError && error.cause.code;
      if (code === 'path-missing' || code === 'permission') onStage('folder');
      throw error;
    }
  });
}

export const transport: Transport<S3Settings> = {
  openSender: connect,
  openSource: connect,
  test,
  probe: (settings, options) => checkAnswers(bucketUrl(settings), settings, options),
  checkSettings: checkCertificates,
};

import type { Direction } from '@/lib/model/port';
import type { S3Settings } from '@/lib/model/port-types/s3';
import { TransportError } from '@/lib/model/transport-error';
import { checkCertificates } from '@/lib/net/certificates';
import { closingAfter, closingOnFailure } from '@/lib/net/closing-after';
import { folderLike } from '../folder-like';
import { asConnectionFault } from '../shared/faults';
import { checkAnswers } from '../shared/http-probe';
import type { ConnectOptions, TestOptions, Transport } from '../transport';
import { bucketUrl, prefixOf } from './address';
import { Bucket } from './bucket';
import { listPage } from './listing';
import { partsAtOnce } from './multipart';
import { Prefix } from './prefix';

function prefixFor(settings: S3Settings, direction: Direction): string {
  return prefixOf(direction === 'send' ? settings.sendPath : settings.receivePath);
}

/** One request that proves the keys and the bucket. Keys that only send need not list: then it answers with the refusal. */
async function checkAccess(bucket: Bucket, direction: Direction): Promise<TransportError | null> {
  try {
    await listPage(bucket, prefixFor(bucket.settings, direction), { 'max-keys': '1' });
    return null;
  } catch (error) {
    const isDenied = error instanceof TransportError && error.cause.code === 'permission';
    return isDenied && direction === 'send' ? error : asConnectionFault(error);
  }
}

async function open(
  settings: S3Settings,
  { direction, timeoutMs, concurrency, signal }: ConnectOptions,
): Promise<Prefix> {
  const bucket = new Bucket(settings, { timeoutMs, concurrency: Math.max(concurrency, partsAtOnce) });
  await closingOnFailure(bucket, signal, () => checkAccess(bucket, direction));
  return new Prefix(bucket, prefixFor(settings, direction));
}

/** Only a listing that was allowed proves the keys: stores differ in what they check first. */
function test(settings: S3Settings, { timeoutMs, signal, onStage, onUnchecked }: TestOptions): Promise<void> {
  return closingAfter(new Bucket(settings, { timeoutMs, concurrency: 1, onStage }), signal, async (bucket) => {
    const refusal = await checkAccess(bucket, settings.receivePath ? 'receive' : 'send').catch((error) => {
      if (error instanceof TransportError && ['path-missing', 'permission'].includes(error.cause.code)) {
        onUnchecked?.('login');
        onStage('folder');
      }
      throw error;
    });
    onStage('folder');
    if (refusal || !settings.accessKeyId) onUnchecked?.('login');
    if (refusal) onUnchecked?.('folder', refusal.cause.detail);
  });
}

export const transport: Transport<S3Settings> = {
  ...folderLike(open),
  test,
  probe: (settings, options) => checkAnswers(bucketUrl(settings), settings, options),
  checkSettings: checkCertificates,
};

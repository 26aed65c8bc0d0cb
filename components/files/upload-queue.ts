import type { Failure } from '@/lib/model/problem';
import { type Upload, uploadFile } from './upload-file';

/** A browser has six connections to a server, and the pages need some of them. */
const mostAtOnce = 3;

/** `refusal` is the server's message. Without one the upload broke off or was cancelled. */
type FailedUpload = Upload & { refusal?: string; isCancelled: boolean };

export type UploadState = {
  active: Upload[];
  failed: FailedUpload[];
  totalCount: number;
  queuedCount: number;
  totalBytes: number;
  /** Of the uploads that have ended, well or not. */
  endedBytes: number;
};

const nothing: UploadState = { active: [], failed: [], totalCount: 0, queuedCount: 0, totalBytes: 0, endedBytes: 0 };

/** One port's uploads. It lives outside React, so that they go on while the user looks at another page. */
class UploadQueue {
  private current = nothing;
  private waiting: Upload[] = [];
  private cancellation = new AbortController();

  constructor(private readonly portId: string) {}

  readonly state = (): UploadState => this.current;

  add(files: File[]): void {
    if (this.current.active.length === 0 && this.current.failed.length === 0) this.dismiss();
    this.enqueue(files.map((file) => ({ file, key: newKey(), sentBytes: 0 })));
  }

  retryFailed(): void {
    const { failed } = this.current;
    this.dismiss();
    this.enqueue(failed.map(({ file, key }) => ({ file, key, sentBytes: 0 })));
  }

  cancel(): void {
    const dropped = this.waiting.splice(0).map((upload) => ({ ...upload, isCancelled: true }));
    this.update({ failed: [...this.current.failed, ...dropped] });
    this.cancellation.abort();
    this.cancellation = new AbortController();
  }

  dismiss(): void {
    this.update(nothing);
  }

  private enqueue(uploads: Upload[]): void {
    this.waiting = this.waiting.concat(uploads);
    this.update({
      totalCount: this.current.totalCount + uploads.length,
      totalBytes: uploads.reduce((sum, { file }) => sum + file.size, this.current.totalBytes),
    });
    this.startMore();
  }

  private startMore(): void {
    for (const upload of this.waiting.splice(0, mostAtOnce - this.current.active.length)) void this.run(upload);
  }

  private async run(upload: Upload): Promise<void> {
    const { signal } = this.cancellation;
    this.update({ active: [...this.current.active, upload] });
    const result = await uploadFile(this.portId, upload, signal, (sentBytes) => {
      upload.sentBytes = sentBytes;
      this.update({});
    });
    const { active, failed, queuedCount, endedBytes } = this.current;
    this.update({
      active: active.filter((other) => other !== upload),
      endedBytes: endedBytes + upload.file.size,
      ...(result?.ok
        ? { queuedCount: queuedCount + 1 }
        : {
            failed: [
              ...failed,
              { ...upload, refusal: result ? refusalOf(result.error) : undefined, isCancelled: signal.aborted },
            ],
          }),
    });
    this.startMore();
  }

  private update(change: Partial<UploadState>): void {
    this.current = { ...this.current, ...change };
    if (this.current.active.length > 0) window.addEventListener('beforeunload', this.askBeforeUnload);
    else window.removeEventListener('beforeunload', this.askBeforeUnload);
    if (change.failed) {
      failures = [...queues].flatMap(([portId, queue]) => {
        const count = queue.state().failed.filter(({ isCancelled }) => !isCancelled).length;
        return count > 0 ? { portId, count } : [];
      });
    }
    for (const notify of listeners) notify();
  }

  private readonly askBeforeUnload = (event: Event): void => event.preventDefault();
}

/** `crypto.randomUUID` is missing on plain HTTP. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

function refusalOf({ message, fields }: Failure): string {
  return Object.values(fields ?? {})[0] ?? message;
}

const queues = new Map<string, UploadQueue>();
const listeners = new Set<() => void>();
let failures: { portId: string; count: number }[] = [];

export function subscribeToUploads(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The ports with uploads that failed, and were not yet tried again or dismissed. */
export const failedUploads = (): typeof failures => failures;

export function uploadQueueOf(portId: string): UploadQueue {
  const queue = queues.get(portId) ?? new UploadQueue(portId);
  queues.set(portId, queue);
  return queue;
}

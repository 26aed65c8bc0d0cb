import type { Result } from '@/lib/model/problem';

/** The key makes a second try safe when the first one's answer was lost. */
export type Upload = { file: File; key: string; sentBytes: number };

/** Answers with null if no answer came. Only XMLHttpRequest reports an upload's progress. */
export function uploadFile(
  portId: string,
  { file, key }: Upload,
  signal: AbortSignal,
  onProgress: (sentBytes: number) => void,
): Promise<Result<unknown> | null> {
  const request = new XMLHttpRequest();
  const abort = (): void => request.abort();
  request.open('POST', `/api/console/ports/${encodeURIComponent(portId)}/files?name=${encodeURIComponent(file.name)}`);
  request.responseType = 'json';
  request.setRequestHeader('Content-Type', 'application/octet-stream');
  request.setRequestHeader('Idempotency-Key', key);
  request.upload.onprogress = ({ loaded }) => onProgress(loaded);
  signal.addEventListener('abort', abort);
  return new Promise((resolve) => {
    request.onloadend = () => {
      signal.removeEventListener('abort', abort);
      resolve(request.response);
    };
    request.send(file);
  });
}

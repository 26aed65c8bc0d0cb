import { isIP } from 'node:net';
import { endpointOf, type S3Settings } from '@/lib/model/port-types/s3';

/** Amazon prefers the bucket in the host name, and Alibaba, Tencent and Huawei demand it. Most others take a path. */
const hostStyleStores = /\.(?:amazonaws\.com(?:\.cn)?|aliyuncs\.com|myqcloud\.com|myhuaweicloud\.com)$/;

/** The bucket's URL. */
export function bucketUrl(settings: S3Settings): URL {
  const { bucket, addressing } = settings;
  const url = new URL(endpointOf(settings));
  // A name with a dot in it would not match the store's wildcard certificate.
  const suitsHost = hostStyleStores.test(url.hostname) && /^[a-z\d-]+$/.test(bucket);
  const isInHost = addressing === 'auto' ? suitsHost : addressing === 'host' && !isIP(url.hostname);
  if (!isInHost) url.pathname = `/${bucket}`;
  else if (!url.hostname.startsWith(`${bucket}.`) || !settings.endpoint) url.hostname = `${bucket}.${url.hostname}`;
  return url;
}

/** `/` is the top of the bucket. Otherwise a prefix has no slash before it and one after. */
export function prefixOf(path: string): string {
  const prefix = path.replace(/^(?:\.?\/)+|^\.$/, '');
  return prefix && `${prefix}/`;
}

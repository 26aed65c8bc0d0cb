import { parseWebAddress, withScheme } from './web-address';

type Typed = Record<string, unknown>;

const s3Address = /^(?:s3a?:\/\/|arn:aws[a-z-]*:s3:::)([^/]+)(.*)$/i;
const amazonHost = /^(?:(.+)\.)?s3(?:[.-]([a-z]{2}(?:-[a-z]+)+-\d))?\.amazonaws\.com(?:\.cn)?$/;

/** Spreads `s3://bucket/prefix`, a bucket's ARN or a bucket's URL over the settings, wherever it was pasted. */
export function withPastedBucket(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const settings: Typed = { ...input };
  const typed = (name: string): string => (typeof settings[name] === 'string' ? settings[name].trim() : '');

  if (/^https?:/i.test(typed('bucket')) && !typed('endpoint'))
    Object.assign(settings, { endpoint: typed('bucket'), bucket: '' });
  const [, bucket, prefix] = s3Address.exec(typed('bucket')) ?? /^([^/:]+)(\/.*)$/.exec(typed('bucket')) ?? [];
  if (bucket) setBucket(settings, bucket, prefix);

  for (const name of ['sendPath', 'receivePath', 'endpoint']) {
    const [, named, path] = s3Address.exec(typed(name)) ?? [];
    if (!named || named !== (typed('bucket') || named)) continue;
    settings[name] = name === 'endpoint' ? '' : path?.slice(1) || '/';
    setBucket(settings, named, name === 'endpoint' ? path : '');
  }

  const url = parseWebAddress(withScheme(typed('endpoint')));
  if (url && !url.username && !url.password && !url.search) takeEndpoint(settings, url, typed('bucket'));
  return settings;
}

function takeEndpoint(settings: Typed, url: URL, bucket: string): void {
  const [isAmazon, inHost, region] = amazonHost.exec(url.hostname) ?? [];
  const [, named = '', prefix] = /^\/([^/]*)(.*)$/.exec(inHost ? `/${inHost}${url.pathname}` : url.pathname) ?? [];
  if (named && named !== (bucket || named)) return;
  if (named) setBucket(settings, named, prefix);
  if (region) settings.region = region;
  settings.endpoint = isAmazon ? '' : url.origin;
}

/** A pasted prefix fills the send path only if the port has no path yet. */
function setBucket(settings: Typed, bucket: string, prefix = ''): void {
  settings.bucket = bucket;
  if (prefix.length > 1 && !settings.sendPath && !settings.receivePath) settings.sendPath = prefix.slice(1);
}

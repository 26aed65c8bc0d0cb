export type StoredObject = { bytes: Buffer; etag: string; modifiedAt: Date; headers?: Record<string, string> };

/** The ways in which a store's listing can say less, or worse, than Amazon's. */
export type ListingHabits = {
  /** Changes what is said of each object. A fact that is undefined is left out. */
  facts?(facts: Record<string, unknown>): Record<string, unknown>;
  pageSize?: number;
  /** `marker` is for a store that knows only the first version of the request. With `none` there is no second page. */
  paging?: 'token' | 'marker' | 'none';
};

export const element = (name: string, content: unknown) => `<${name}>${content}</${name}>`;
export const document = (root: string, content: string) => ({
  status: 200,
  body: `<?xml version="1.0" encoding="UTF-8"?>\n${element(root, content)}`,
});

const encoded = (key: string) => encodeURIComponent(key).replaceAll('%20', '+');

export function listing(
  objects: Map<string, StoredObject>,
  query: URLSearchParams,
  habits: ListingHabits,
  statedSize = (size: number) => size,
) {
  const { facts = (told) => told, pageSize = 1000, paging = 'token' } = habits;
  const prefix = query.get('prefix') ?? '';
  const after = {
    token: Buffer.from(query.get('continuation-token') ?? '', 'base64').toString(),
    marker: query.get('marker') ?? '',
    none: '',
  }[paging];
  const rolledUp = (key: string) => key.slice(0, key.indexOf('/', prefix.length) + 1 || undefined);
  const keys = [...new Set([...objects.keys()].filter((key) => key.startsWith(prefix)).map(rolledUp))]
    .filter((key) => key > after)
    .sort();
  const page = keys.slice(0, Number(query.get('max-keys') ?? pageSize));
  const entries = page.map((key) => {
    if (key.includes('/', prefix.length)) return element('CommonPrefixes', element('Prefix', encoded(key)));
    const { bytes, etag, modifiedAt } = objects.get(key) as StoredObject;
    const truth = {
      Key: encoded(key),
      Size: statedSize(bytes.length),
      ETag: etag.replaceAll('"', '&#34;'),
      LastModified: modifiedAt.toISOString(),
    };
    const told = Object.entries(facts(truth)).filter(([, value]) => value !== undefined);
    return element('Contents', told.map(([name, value]) => element(name, value)).join(''));
  });
  const isTruncated = keys.length > page.length;
  const next =
    isTruncated && paging === 'token'
      ? element('NextContinuationToken', Buffer.from(page.at(-1) ?? '').toString('base64'))
      : '';
  return document(
    'ListBucketResult',
    element('EncodingType', 'url') + element('IsTruncated', isTruncated) + next + entries.join(''),
  );
}

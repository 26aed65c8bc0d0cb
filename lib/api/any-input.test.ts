import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testApi } from '@/e2e/support/test-api';
import { openApiDocument } from './openapi';

const document = openApiDocument('0');
const oddText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.constantFrom('', ' ', '\0', '%', "'", '\\', '..', '__proto__', 'constructor', '{name}', '订单', 'x'.repeat(300)),
);
const oddNumber = fc.constantFrom(-1, 0, 1, 2, 1.5, 2 ** 31, 2 ** 53 - 1, 1e308);
const oddTime = fc.constantFrom('0000-01-01T00:00:00+14:00', '2031-01-01T00:00:00Z', '9999-12-31T23:59:59-12:00');
const anything = fc.oneof(
  oddText,
  oddNumber,
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(oddText, oddText, { maxKeys: 2 }),
);

/** Mostly of the schema's form, so that it gets past the first check and into the operation. */
function near(schema, knownIds) {
  const of = (inner) => near(inner, knownIds);
  const fitting = () => {
    if (schema.$ref) return of(document.components.schemas[schema.$ref.split('/').at(-1)]);
    if (schema.anyOf) return fc.oneof(...schema.anyOf.map(of));
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (schema.items) return fc.array(of(schema.items), { maxLength: 2 });
    if (schema.format === 'date-time') return oddTime;
    if (schema.properties) {
      const fields = Object.entries(schema.properties).map(([name, field]) => [name, of(field)]);
      const subsets = fc.subarray(fields, { maxLength: Math.min(3, fields.length) });
      const required = fields.filter(([name]) => schema.required?.includes(name));
      return subsets.chain((some) => fc.record(Object.fromEntries([...required, ...some])));
    }
    return { integer: oddNumber, boolean: fc.boolean(), string: fc.oneof(oddText, knownIds) }[schema.type] ?? anything;
  };
  return fc.oneof({ arbitrary: fitting(), weight: 9 }, { arbitrary: anything, weight: 1 });
}

const encoded = (value) =>
  encodeURIComponent((typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed());

// Test connection and Send test would dial whatever host was made up.
const routes = Object.entries(document.paths)
  .filter(([path]) => !path.endsWith('/test'))
  .flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [method.toUpperCase(), path, operation]),
  );

test.each(routes)('no input to %s %s gives a 500', async (method, path, { parameters, requestBody }) => {
  const { api } = await testApi();
  await api.post('/ports', {
    id: 'p',
    type: 'sftp',
    settings: { host: '127.0.0.1', sendPath: '/in', receivePath: '/out' },
  });
  const file = await api.upload('p', 'a.txt', 'a');
  const channel = await api.post('/alert-channels', { type: 'webhook', url: 'http://127.0.0.1/' });
  const knownId = { files: file.id, 'alert-channels': channel.id, runs: '1' }[path.split('/')[1]] ?? 'p';
  const knownIds = fc.constantFrom('p', file.id, '/in', 'http://127.0.0.1/', '* * * * *', 'a@example.com');
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const bodySchema = requestBody?.content['application/json']?.schema;

  const requests = fc.record({
    id: fc.oneof({ arbitrary: fc.constant(knownId), weight: 5 }, { arbitrary: oddText, weight: 1 }),
    query: fc.record(
      Object.fromEntries(inQuery.map(({ name, schema }) => [name, fc.oneof(fc.constant(''), near(schema, knownIds))])),
    ),
    body: bodySchema ? near(bodySchema, knownIds) : fc.constant(undefined),
  });
  const givesNo500 = fc.asyncProperty(requests, async ({ id, query, body }) => {
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encoded(value)}`);
    // No engine runs here, so a manual run would never end.
    const sent = bodySchema?.properties.wait ? { ...body, wait: false } : body;
    const answer = await api.send(
      method,
      `${path.replace('{id}', encoded(id))}?${pairs.join('&')}`,
      JSON.stringify(sent),
    );
    expect(answer.status).toBeLessThan(500);
    if (answer.status >= 400) expect(answer.body.error.message).not.toMatch(/^$|\b(errors|fields)\.[a-z]+-/);
  });
  await fc.assert(givesNo500, { seed: 20270301, numRuns: bodySchema ? 60 : 25, endOnFailure: true });
});

import { expect, it } from 'vitest';
import { numbered } from '@/e2e/support/engine-rig';
import { operationKit } from '@/e2e/support/operation-kit';
import { metricsText } from './metrics';

async function scrape({ store }) {
  const lines = (await metricsText(store)).split('\n').filter((line) => line && !line.startsWith('#'));
  for (const line of lines) expect(line).toMatch(/^breakwater_[a-z_]+(\{[a-z]+="[^"\\]+"\})? \d+(\.\d+)?$/);
  return Object.fromEntries(
    lines.map((line) => line.slice('breakwater_'.length).split(' ')).map(([name, value]) => [name, Number(value)]),
  );
}

it('follows a port into backoff and out of it', async () => {
  const kit = await operationKit({ engine: true });
  await kit.folderPort('订单');
  await kit.queue('订单', 'a.txt');
  const [folder] = await kit.pausedPorts('down');
  expect(await scrape(kit)).toMatchObject({
    'port_backoff{port="down"}': 1,
    'port_failures{port="down"}': 3,
    'port_resume_timestamp_seconds{port="down"}': kit.clock.now() / 1000 + 3600,
    'port_unsent_files{port="down"}': 1,
    'port_oldest_unsent_age_seconds{port="down"}': 600,
    'port_backoff{port="订单"}': 0,
    'port_oldest_unsent_age_seconds{port="订单"}': 0,
    'files{status="success"}': 1,
    ports: 2,
    ports_in_backoff: 1,
    files_sent_total: 1,
    failed_tries_total: 3,
  });

  await folder.mount();
  await kit.call('sendFiles', { portId: 'down' });
  const after = await scrape(kit);
  expect(after).toMatchObject({ 'port_backoff{port="down"}': 0, 'port_failures{port="down"}': 0, files_sent_total: 2 });
  expect(Object.keys(after).join()).not.toContain('resume');
});

it('has every port, from none to more than one slice', async () => {
  const kit = await operationKit();
  expect(await scrape(kit)).toMatchObject({ ports: 0, files_sent_total: 0 });
  await Promise.all(numbered(1001).map((id) => kit.call('createPort', { id, type: 'http', settings: {} })));
  expect(Object.keys(await scrape(kit)).filter((name) => name.startsWith('port_backoff'))).toHaveLength(1001);
});

import { execFileSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { faultOf } from '@/e2e/conformance/harness';
import { Disk } from './disk';
import { laneOfPath } from './lanes';

test('calls that hang time out, leave threads for everyone else, and give theirs back', async () => {
  const { root, stop } = await diskPartner();
  onTestFinished(stop);
  // Opening a pipe that nobody writes to holds its thread, as a hung mount does.
  const pipe = join(root, 'pipe');
  execFileSync('mkfifo', [pipe]);
  const disks = Array.from({ length: 200 }, () => new Disk(pipe, 100, laneOfPath(pipe)));
  const faults = await Promise.all(disks.map((disk) => faultOf(disk.open(pipe, 'r'))));
  expect(new Set(faults.map(({ code }) => code))).toEqual(new Set(['timeout']));
  expect(disks.some((disk) => disk.isOpen)).toBe(false);
  expect((await stat(root)).isDirectory()).toBe(true);

  const writer = openSync(pipe, 'r+');
  onTestFinished(() => closeSync(writer));
  expect((await new Disk(pipe, 30_000, laneOfPath(pipe)).call((fs) => fs.lstat(pipe))).isFIFO()).toBe(true);
});

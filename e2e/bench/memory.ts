import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startOpenSsh } from '../servers/openssh';
import { type BenchOptions, under, usageOf } from './figures';
import { startProduct } from './product';
import { checkFolder, makeWorkload } from './workload';

/** A 5 GiB file goes in over HTTP and out over SFTP, and then the other way. */
export async function memoryBench({ scale, nodeFlags }: BenchOptions) {
  const [ssh, product] = await Promise.all([startOpenSsh(), startProduct({ nodeFlags })]);
  const usage = () => usageOf(product.server.child.pid);
  try {
    await delay(20_000);
    const idle = under('Memory, idle with the console loaded', usage().memoryMb, 200, 'MB');
    const workload = makeWorkload(ssh.receiveDirectory, [5 * scale * 1024 ** 3]);
    const port = { type: 'sftp', settings: ssh.settings };
    const id = await product.backlog(
      { ...port, settings: { ...ssh.settings, sendPath: join(ssh.root, 'missing') } },
      workload,
    );
    await product.api.patch(`/ports/${id}`, { settings: { sendPath: ssh.sendDirectory } });
    await product.until(id, ({ files }) => files.success === 1);
    await checkFolder(workload, ssh.sendDirectory);
    await product.removePort(id);
    await product.receiveMs(port, workload);
    return [idle, under(`Memory at its peak with a ${5 * scale} GiB file, each way`, usage().peakMemoryMb, 400, 'MB')];
  } finally {
    await product.stop();
    await ssh.dispose();
  }
}

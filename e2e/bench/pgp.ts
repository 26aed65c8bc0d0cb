import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startGnupg } from '../servers/gnupg';
import { startOpenSsh } from '../servers/openssh';
import { type BenchOptions, elapsedMs, type Figure, inParallel, percentile, rounded, under, usageOf } from './figures';
import { run, sftpBatches } from './peers';
import { startProduct } from './product';
import { race } from './race';
import { requestTimer } from './requests';
import { smallFiles } from './transfers';
import { checkFolder, emptyFolder, levelTheField, makeWorkload, type Workload } from './workload';

/** OpenSSH, and GnuPG as both the bank and the script. Each side has an RSA 2048 key, and nothing is compressed. */
async function withBank(nodeFlags: string[], work: (bank) => Promise<Figure[]>): Promise<Figure[]> {
  const [ssh, product] = await Promise.all([startOpenSsh({ config: ['LogLevel INFO'] }), startProduct({ nodeFlags })]);
  const gpg = startGnupg();
  try {
    const { id: ours } = await product.api.post('/keys/generate', { kind: 'pgp', name: 'Us', bits: 2048 });
    await product.api.post('/keys', { text: gpg.publicKey });
    gpg.importKey(await product.api.get(`/keys/${ours}/public`));
    const pgp = { encryptTo: [gpg.id], signWith: ours, decryptWith: [ours], verifyWith: [gpg.id] };
    /** The recipient comes next. */
    const encryptFlags = [...gpg.flags, '--no-random-seed-file', '--lock-never', '-z', '0', '-se', '-r'];

    async function checkSent(workload: Workload): Promise<void> {
      const plain = join(ssh.root, 'plain');
      emptyFolder(plain);
      const names = readdirSync(ssh.sendDirectory);
      await inParallel(names.length, 2, (index) =>
        run('gpg', [
          ...gpg.flags,
          '-o',
          join(plain, names[index].replace(/\.pgp$/, '')),
          '-d',
          join(ssh.sendDirectory, names[index]),
        ]),
      );
      await checkFolder(workload, plain);
      rmSync(plain, { recursive: true });
    }

    const port = { type: 'sftp', settings: ssh.settings, pgp };
    /** The port fails at its missing folder, before it encrypts anything. */
    async function sendMs(workload: Workload, during = (drain) => drain()): Promise<number> {
      rmSync(ssh.sendDirectory, { recursive: true, force: true });
      const id = await product.backlog(port, workload);
      emptyFolder(ssh.sendDirectory);
      levelTheField(workload);
      const tookMs = await during(() => product.drainMs(id));
      await checkSent(workload);
      await product.removePort(id);
      return tookMs;
    }
    return await work({ ssh, product, gpg, ours, port, encryptFlags, checkSent, sendMs });
  } finally {
    gpg.stop();
    await product.stop();
    await ssh.dispose();
  }
}

/** Loads a port list in the console again and again, for as long as each piece of work lasts. */
async function pageLoader({ server }) {
  const timesMs: number[] = [];
  const timeRequest = await requestTimer(server);
  const loadPage = async () => (await timeRequest('/ports')).ms + (await timeRequest('/api/v1/ports')).ms;
  await loadPage();
  return {
    async during(work) {
      let isOver = false;
      const working = work().finally(() => {
        isOver = true;
      });
      for (; !isOver; await delay(200)) timesMs.push(await loadPage());
      return working;
    },
    figure: (label) =>
      under(`A page meanwhile, ${label} (p95 of ${timesMs.length})`, percentile(timesMs, 0.95), 250, 'ms'),
  };
}

function smallBench(options: BenchOptions): Promise<Figure[]> {
  return withBank(options.nodeFlags, async ({ ssh, product, gpg, encryptFlags, checkSent, sendMs }) => {
    const { label, sizes } = smallFiles(1000, options);
    const workload = makeWorkload(join(ssh.root, 'work'), sizes);
    const staging = join(ssh.root, 'staging');
    const access = { tcpPort: ssh.tcpPort, username: ssh.settings.username, keyPath: ssh.privateKeyPath };
    const files = workload.files.map(({ name }) => ({ name: `${name}.pgp`, path: join(staging, `${name}.pgp`) }));
    // GnuPG signs only one file in each run.
    const script = (encrypters: number, senders: number) => ({
      label: `${encrypters} × gpg, then ${senders} × sftp -b`,
      async timeMs() {
        for (const folder of [staging, ssh.sendDirectory]) emptyFolder(folder);
        levelTheField(workload);
        const tookMs = await elapsedMs(async () => {
          const names = workload.files.map(({ name }) => name).join('\n');
          const command = ['gpg', ...encryptFlags, gpg.id, '-o', `${staging}/{}.pgp`, `${workload.folder}/{}`];
          await run('xargs', ['-P', `${encrypters}`, '-I{}', ...command], names);
          await sftpBatches(access, 'up', senders, 0).copy({ files } as Workload, ssh.sendDirectory);
        });
        await checkSent(workload);
        return tookMs;
      },
    });
    const rival = { ways: [script(2, 1), script(4, 2), script(8, 4)], targetRatio: 2 };
    const raced = await race(`PGP over SFTP, send ${label}`, workload, () => sendMs(workload), [rival], options);
    const pages = await pageLoader(product);
    await sendMs(workload, pages.during);
    return [...raced, pages.figure(`with ${label}`)];
  });
}

function largeBench({ scale, nodeFlags }: BenchOptions): Promise<Figure[]> {
  return withBank(nodeFlags, async ({ ssh, product, ours, port, encryptFlags, sendMs }) => {
    const mebibytes = Math.round(1024 * scale);
    const label = `one ${mebibytes} MiB file`;
    const workload = makeWorkload(join(ssh.root, 'work'), [mebibytes * 1024 ** 2]);
    const [{ name, path }] = workload.files;
    const pages = await pageLoader(product);
    const sentMs = await sendMs(workload, pages.during);
    emptyFolder(ssh.sendDirectory);
    await run('gpg', [...encryptFlags, ours, '-o', join(ssh.receiveDirectory, `${name}.pgp`), path]);
    const receiving = { ...port, settings: { ...port.settings, settleSeconds: 0 } };
    const receivedMs = await pages.during(() => product.receiveMs(receiving, workload));
    const speed = (way, ms) => ({
      work: `PGP over SFTP, ${way} ${label}`,
      result: `${rounded(mebibytes / (ms / 1000))} MiB/s`,
    });
    const { peakMemoryMb } = usageOf(product.server.child.pid);

    const limitBytes = Math.round(mebibytes / 4) * 1024 ** 2;
    await product.api.patch('/settings', { storage: { maxFileBytes: limitBytes } });
    emptyFolder(ssh.receiveDirectory);
    const packing = `head -c ${workload.files[0].size} /dev/zero | gpg "$@"`;
    await run('sh', [
      '-c',
      packing,
      'sh',
      ...encryptFlags,
      ours,
      '-z',
      '6',
      '--compress-algo',
      'zip',
      '-o',
      join(ssh.receiveDirectory, 'zeros.pgp'),
    ]);
    const id = await product.addPort(receiving);
    const refusedMs = await elapsedMs(() => product.api.post(`/ports/${id}/receive`));
    const [{ cause }] = (await product.api.get(`/ports/${id}/files`)).items;
    if (cause?.reason !== 'unpacks-too-large') throw new Error('The file that unpacks too large was not refused');
    return [
      speed('send', sentMs),
      speed('receive', receivedMs),
      under(`Memory at its peak, PGP with ${label} each way`, peakMemoryMb, 300, 'MB'),
      pages.figure(`with ${label}`),
      {
        work: `Refusing a file that unpacks past a limit of ${limitBytes / 1024 ** 2} MiB`,
        result: `${rounded(refusedMs)} ms`,
      },
    ];
  });
}

export const pgpBenches = { 'pgp-small': smallBench, 'pgp-large': largeBench };

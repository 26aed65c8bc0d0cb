import type { LoadedKey } from '@/db/keys/keys';
import { maxInflatedBytes } from '@/lib/model/limits';
import { noPgp, unwrapsIncoming, withoutPgpExtension, wrapsOutgoing } from '@/lib/model/pgp';
import { loadPortKeys } from '../steps/port-keys';
import type { OpenStep } from '../steps/step';
import type { JobKey, ReceiveSetup, SendSetup } from './jobs';
import { checkInWorker, runInWorker } from './worker-client';

const publicHalf = ({ name, publicKey }: LoadedKey): JobKey => ({ name, armored: publicKey });
const privateHalf = ({ name, privateKey }: LoadedKey): JobKey => ({ name, armored: privateKey as string });

export const openPgpSend: OpenStep = async (store, port) => {
  const pgp = port.options.pgp ?? noPgp;
  const { encryptTo, signWith, armor, compress } = pgp;
  if (!wrapsOutgoing(pgp)) return null;
  const setup: SendSetup = {
    direction: 'send',
    pgp,
    recipients: (await loadPortKeys(store, encryptTo)).map(publicHalf),
    signers: (await loadPortKeys(store, signWith ? [signWith] : [], true)).map(privateHalf),
  };
  await checkInWorker({ setup, now: store.clock.now() });
  return {
    name: 'pgp',
    recipe: { encryptTo, signWith, armor, compress },
    run: (file) => ({
      name: file.isNameFinal ? file.name : `${file.name}.pgp`,
      body: runInWorker({ setup, now: store.clock.now(), file }),
    }),
  };
};

export const openPgpReceive: OpenStep = async (store, port) => {
  const pgp = port.options.pgp ?? noPgp;
  if (!unwrapsIncoming(pgp)) return null;
  const setup: ReceiveSetup = {
    direction: 'receive',
    pgp,
    ownKeys: (await loadPortKeys(store, pgp.decryptWith, true)).map(privateHalf),
    signers: (await loadPortKeys(store, pgp.verifyWith)).map(publicHalf),
    mostBytes: (await store.settings()).storage.maxFileBytes,
  };
  await checkInWorker({ setup, now: store.clock.now() });
  return {
    name: 'pgp',
    recipe: null,
    // The name inside the message is not signed, so it is never used.
    run: (file) => ({
      name: withoutPgpExtension(file.name),
      body: runInWorker({
        setup: { ...setup, mostBytes: Math.min(setup.mostBytes, maxInflatedBytes(file.size)) },
        now: store.clock.now(),
        file,
      }),
    }),
  };
};

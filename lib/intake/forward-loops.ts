import { readFact, writeFact } from '@/db/facts';
import { seqsDeliveredBefore } from '@/db/files/deliveries';
import { copiesOf, findFile } from '@/db/files/lookup';
import { requirePort } from '@/db/ports/load';
import { requeueFiles } from '@/db/queue/amend';
import type { FileRow } from '@/db/queue/enqueue';
import { endAsError } from '@/db/queue/outcomes';
import type { Forward } from '@/db/queue/receipts';
import type { Tx } from '@/db/store/connection';
import { mayBeRenamed, mayStemFrom, outgoingAs } from './own-deliveries';

// In the records, a loop looks just like a partner who keeps publishing the same bytes. Stopping the file tells them
// apart: only the partner's comes again.

const maxLaps = 10;
const firstAllowance = 100;

/** Repeats of one name that pass unchecked. It grows tenfold after each false alarm, so a real loop still ends. */
type Allowance = { granted: number; left: number };

/** The last forward before this receipt that had its name and bytes, and was delivered or stopped. */
async function earlierForward(tx: Tx, { name, folder, seq, sha256 }: FileRow): Promise<FileRow | undefined> {
  // A template may have sent it into that subfolder.
  const inFolder = folder ? await outgoingAs(tx, `${folder}/${name}`, seq) : [];
  return [...inFolder, ...(await outgoingAs(tx, name, seq))].find(
    (file) =>
      file.originKind === 'forward' &&
      file.sha256 === sha256 &&
      (file.status === 'success' || file.cause?.code === 'loop'),
  );
}

/** Follows a delivery back, from forward to receipt to forward, and counts the times that the port received it. */
async function hasCircled(tx: Tx, portId: string, delivered: FileRow): Promise<boolean> {
  let forward: FileRow | undefined = delivered;
  for (let laps = 0, hops = 0; forward?.status === 'success' && hops < maxLaps ** 2; hops++) {
    const receipt = await findFile(tx, forward.originId as string);
    if (receipt?.portId === portId && ++laps === maxLaps) return true;
    forward = receipt && (await earlierForward(tx, receipt));
  }
  return false;
}

async function isInLoop(tx: Tx, { receipt, modifiedAt }: Forward): Promise<boolean> {
  const earlier = await earlierForward(tx, receipt);
  if (!earlier) return false;
  const key = `repeats ${receipt.portId} ${receipt.nameKey}`;
  const allowance = await readFact<Allowance>(tx, key);
  if (earlier.status === 'error') {
    const granted = allowance ? allowance.granted * 10 : firstAllowance;
    await writeFact(tx, key, { granted, left: granted });
    for (const { portId, seq, cause } of await copiesOf(tx, earlier.originId as string))
      if (cause?.code === 'loop') await requeueFiles(tx, await requirePort(tx, portId), [seq]);
    return false;
  }
  if (allowance?.left) {
    await writeFact(tx, key, { ...allowance, left: allowance.left - 1 });
    return false;
  }
  return mayStemFrom(earlier, Math.min(modifiedAt ?? Infinity, tx.now)) && hasCircled(tx, receipt.portId, earlier);
}

/** Ends as Error, with an alert, all the new copies of each file that keeps coming back. */
export async function stopLoops(tx: Tx, forwards: Forward[]): Promise<void> {
  if (forwards.length === 0) return;
  const repeats = await seqsDeliveredBefore(tx, [...new Set(forwards.map(({ receipt }) => receipt))]);
  const verdicts = new Map<FileRow, boolean>();
  for (const forward of forwards) {
    const { receipt, copy } = forward;
    const staysInFolders = receipt.folder !== null && copy.name.includes('/');
    const isSuspect = repeats.has(receipt.seq) || mayBeRenamed(receipt.name) || staysInFolders;
    if (isSuspect && !verdicts.has(receipt)) verdicts.set(receipt, await isInLoop(tx, forward));
  }
  const stopped = forwards.filter(({ receipt }) => verdicts.get(receipt)).map(({ copy }) => copy);
  for (const portId of new Set(stopped.map((copy) => copy.portId))) {
    const endings = stopped
      .filter((copy) => copy.portId === portId)
      .map(({ seq }) => ({ seq, cause: { code: 'loop' as const } }));
    await endAsError(tx, portId, endings);
  }
}

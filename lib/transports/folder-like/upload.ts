import type { Ticket } from '@/lib/model/order-gate';
import { TransportError } from '@/lib/model/transport-error';
import { asNotLanded } from '../shared/faults';
import { checkPayload } from '../shared/payload-blocks';
import type { OutgoingFile } from '../transport';
import { compare } from './compare';
import type { FinalName, Target } from './final-name';
import { isPresent } from './looks';
import { temporaryName } from './names';
import type { Written } from './primitives';
import { type Renaming, replaceBySteps } from './replace';
import { isResumable, writeResuming } from './resume-upload';
import { checkSize, hasSize } from './size-check';

/**
 * A file's places in three queues. Each is ready when all earlier files have come as far: begun the last look at their
 * name, handed their request for it to the protocol, and had that sent. None waits for an answer, so order costs no
 * round trip.
 */
export type Tickets = { look: Ticket; request: Ticket; name: Ticket };

export function releaseAll({ look, request, name }: Tickets): void {
  look.release();
  request.release();
  name.release();
}

export type Upload = {
  file: OutgoingFile;
  tickets: Tickets;
  /** Null where the file goes to `replacedName`, whatever is there. */
  finalName: FinalName | null;
  replacedName: string;
};

type Uploaded = Omit<Written, 'stored'> & { name: string; isSizeChecked: boolean };

/** A file this large is not uploaded until its name has been seen to be free. */
const lookFirstBytes = 256 * 1024;

/** Writes under a temporary name, checks the size, and only then gives the final name. */
export async function uploadAndRename(target: Renaming, upload: Upload): Promise<Uploaded> {
  const { folder, looks } = target;
  const { file, finalName } = upload;
  const temporary = temporaryName(file.id);
  if (file.size > lookFirstBytes) await finalName?.findFree();
  else if (folder.features.isPipelined) finalName?.look();
  const writing = isResumable(folder, file)
    ? writeResuming(folder, temporary, file)
    : folder.write(temporary, file, { isExclusive: false });
  const { reply, stored } = await writing.catch(asTemporaryFault);
  try {
    const look = stored ?? (await folder.stat(temporary));
    if (look === 'absent') looks.distrustAbsence();
    const isSizeChecked = hasSize(look, file) || (await checkSize(target, temporary, file, look));
    return { name: await giveName(target, temporary, upload, look === 'absent'), reply, isSizeChecked };
  } catch (error) {
    releaseAll(upload.tickets);
    await folder.remove(temporary).catch(() => {});
    throw error;
  }
}

/** A server that objects to the temporary name will do so for every file. */
function asTemporaryFault(error: unknown): never {
  const isRefusal = error instanceof TransportError && ['rejected', 'permission'].includes(error.cause.code);
  if (!isRefusal || !/\b(?:file ?)?name\b/i.test(error.cause.detail?.replace(/\S*\/\S*/g, '') ?? ''))
    asNotLanded(error);
  throw new TransportError({ ...error.cause, reason: 'temporary-name' }, { isConnectionFault: true });
}

async function giveName(target: Renaming, temporary: string, upload: Upload, mustLookAgain: boolean): Promise<string> {
  const { folder, looks } = target;
  const { tickets, finalName } = upload;
  // Numbered names are looked up in any case, so that files get them in order.
  const needsLook = folder.features.renameReplaces !== 'never' || target.ifExists === 'rename' || target.trigger;
  if (tickets.look.ready) await tickets.look.ready;
  if (needsLook) finalName?.look(mustLookAgain);
  tickets.look.release();
  if (needsLook) await finalName?.findFree();
  if (tickets.request.ready) await tickets.request.ready;
  for (let ticket: Ticket | undefined = tickets.name; ; ticket = undefined) {
    const name = finalName?.name ?? upload.replacedName;
    const renaming = folder.rename(temporary, name, { replaces: !finalName, ticket });
    tickets.request.release();
    const refusal = await renaming;
    ticket?.release();
    if (!refusal) return name;
    if (!finalName) return replaceBySteps(target, temporary, name, refusal).then(() => name);
    if (refusal.cause.code !== 'name-taken' && !isPresent(await looks.at(name))) throw refusal;
    finalName.skip();
    await finalName.findFree();
  }
}

/** Writes straight to the final name: for a protocol whose writes are atomic, or a server that forbids renames. */
export async function uploadDirectly(target: Target, upload: Upload): Promise<Uploaded> {
  const { folder } = target;
  const { file, tickets, finalName } = upload;
  const { hasAtomicWrites, hasExclusiveWrites } = folder.features;
  // Damage shows only at the last byte, when the rest would already have the final name.
  if (!hasAtomicWrites) await checkPayload(file);
  for (; ; finalName?.skip()) {
    if (!hasExclusiveWrites || target.trigger || file.size > lookFirstBytes) await finalName?.findFree();
    const name = finalName?.name ?? upload.replacedName;
    await tickets.name.ready;
    let written: Written;
    try {
      const onSent = (): void => tickets.name.release();
      written = await folder.write(name, file, { isExclusive: finalName !== null, onSent });
    } catch (error) {
      if (!(error instanceof TransportError) || error.isLinkFailure || !finalName) throw error;
      // A request that went twice may have met its own first copy.
      if (error.mayHaveLanded && (await compare(target, name, file).catch(() => null)) === 'whole')
        return { name, isSizeChecked: true };
      if (error.cause.code === 'name-taken') continue;
      throw error;
    }
    const { reply, wasRepeated } = written;
    return { name, reply, wasRepeated, isSizeChecked: await checkFinalSize(target, name, file, written) };
  }
}

/** The server has confirmed the file, so only a wrong size counts against it: not a look that fails or finds nothing. */
async function checkFinalSize(target: Target, name: string, file: OutgoingFile, { stored }: Written): Promise<boolean> {
  try {
    const look = stored ?? (await target.folder.stat(name));
    return look !== 'absent' && (await checkSize(target, name, file, look));
  } catch (error) {
    if (error instanceof TransportError && error.cause.code === 'incomplete') throw error;
    return false;
  }
}

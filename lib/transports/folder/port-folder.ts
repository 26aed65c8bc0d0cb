import type { Stats } from 'node:fs';
import { readlink, realpath, stat, statfs } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { coalesced } from '@/lib/disk/coalesced';
import type { DiskPath } from '@/lib/disk/system-calls';
import { TransportError } from '@/lib/model/transport-error';
import type { NameCodec } from '../folder-like/name-encoding';
import { asConnectionFault } from '../shared/faults';
import type { ConnectOptions } from '../transport';
import { Disk } from './disk';
import { laneOfDevice, laneOfPath } from './lanes';
import { isBelow, mountPointOf, mountPoints } from './mounts';

/** Linux's numbers for ext4, XFS, Btrfs, ZFS, tmpfs and overlayfs. */
const localFileSystems = new Set([0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0x01021994, 0x794c7630]);

/** A path with one character for each of its bytes, so that `node:path` works on it whatever its encoding. */
type BytePath = string;

const bytesOf = (path: BytePath): Buffer => Buffer.from(path, 'latin1');
const bytePathOf = (path: DiskPath): BytePath => Buffer.from(path).toString('latin1');
/** As the list of mounts is read. */
const utf8Of = (path: BytePath): string => bytesOf(path).toString();

/** A port's folder. A session lasts for many cycles, while mounts go and links are changed, so it keeps checking. */
export class PortFolder {
  readonly disk: Disk;
  /** As it was last located. */
  mountPoint: string | undefined;
  #allowed = '';
  #real: DiskPath = '';
  readonly diskPath: DiskPath;

  constructor(
    readonly path: string,
    private readonly options: Pick<ConnectOptions, 'timeoutMs' | 'forbiddenDirectory' | 'mountPoint'>,
    readonly codec: NameCodec | null,
    /** The session's own folder, if this is another. */
    private readonly main?: PortFolder,
    /** Its real path, if that must stay as it is: a link could lead out of the port's folder. */
    private readonly exactPath?: DiskPath,
  ) {
    this.mountPoint = options.mountPoint;
    this.diskPath = exactPath ?? codec?.encode(path) ?? path;
    this.disk = main?.disk ?? new Disk(path, options.timeoutMs, laneOfPath(path));
  }

  /** Gives the folder's real path, or throws a connection fault. */
  readonly locate = coalesced(() => this.#locate().catch(asConnectionFault));

  async #locate(): Promise<DiskPath> {
    const { disk, path, diskPath } = this;
    if (!isAbsolute(path)) throw new TransportError({ code: 'path-missing', path });
    const [real, stats] = await disk.call(
      async () => [await realpath(diskPath, 'latin1'), await stat(diskPath)] as const,
    );
    const identity = `${stats.dev}:${stats.ino}:${real}`;
    if (identity === this.#allowed) return this.#real;
    if (await disk.call(() => isWithin(real, this.options.forbiddenDirectory))) {
      throw new TransportError({ code: 'path-forbidden', path });
    }
    if (!stats.isDirectory()) throw new TransportError({ code: 'path-missing', path });
    if (!this.main) await this.#checkMount(utf8Of(real));
    else if (this.exactPath && real !== bytePathOf(this.exactPath))
      throw new TransportError({ code: 'path-missing', path });
    const isOurOwn = await disk.call(() => isLocalDiskOf(this.options.forbiddenDirectory, stats.dev));
    disk.isOurOwn = isOurOwn && (!this.main || disk.isOurOwn);
    if (!this.main) disk.lane = laneOfDevice(stats.dev);
    this.#allowed = identity;
    this.#real = this.codec ? bytesOf(real) : utf8Of(real);
    return this.#real;
  }

  /** A share that is not mounted leaves its mount point behind, as a folder on the local disk. */
  async #checkMount(real: string): Promise<void> {
    const { mountPoint, path } = this;
    const all = await this.disk.call(mountPoints);
    if (mountPoint && isBelow(real, mountPoint) && !all.includes(mountPoint) && mountPoint !== '/')
      throw new TransportError({ code: 'path-missing', reason: 'not-mounted', path, detail: mountPoint });
    this.mountPoint = mountPointOf(real, all);
  }

  /** Also for a folder that does not exist yet, by where it would be. */
  currentMountPoint(): Promise<string> {
    return this.disk.call(async () =>
      mountPointOf(utf8Of(await nearestReal(bytePathOf(this.diskPath))), await mountPoints()),
    );
  }

  /** Another folder in the same session. It must exist. */
  async other(path: string, exactPath?: DiskPath): Promise<PortFolder> {
    const other = new PortFolder(path, this.options, this.codec, this.main ?? this, exactPath);
    await other.locate();
    return other;
  }

  subfolder(name: string): Promise<PortFolder> {
    const exactPath = this.pathOf(name);
    return this.other(typeof exactPath === 'string' ? exactPath : join(this.path, name), exactPath);
  }

  /** In the folder as it was last located. */
  pathOf(name: string): DiskPath {
    if (!this.codec) return join(this.#real as string, name);
    return bytesOf(join(bytePathOf(this.#real), bytePathOf(this.codec.encode(name))));
  }

  /** Also judges a folder that does not exist yet, by where it would be. */
  isForbidden(): Promise<boolean> {
    return this.disk.call(async () =>
      isWithin(await nearestReal(bytePathOf(this.diskPath)), this.options.forbiddenDirectory),
    );
  }
}

/** Compares inodes and not names, so that a bind mount or another letter case changes nothing. */
async function isWithin(real: BytePath, directory: string): Promise<boolean> {
  const forbidden = await stat(directory).catch(() => null);
  for (let path = real; forbidden; path = dirname(path)) {
    if (isSame(await stat(bytesOf(path)), forbidden)) return true;
    if (path === dirname(path)) break;
  }
  return false;
}

async function isLocalDiskOf(directory: string, device: number): Promise<boolean> {
  const stats = await stat(directory).catch(() => null);
  return stats?.dev === device && localFileSystems.has((await statfs(directory)).type);
}

function isSame(one: Stats, other: Stats): boolean {
  return one.dev === other.dev && one.ino === other.ino;
}

/** The real path of the nearest folder that exists, on the way to `path` or to where a dangling link points. */
async function nearestReal(path: BytePath, mayFollow = true): Promise<BytePath> {
  const real = await realpath(bytesOf(path), 'latin1').catch(() => null);
  if (real || path === dirname(path)) return real ?? path;
  const parent = await nearestReal(dirname(path), mayFollow);
  const target = mayFollow && (await readlink(bytesOf(path), 'latin1').catch(() => null));
  return target ? nearestReal(resolve(parent, target), false) : parent;
}

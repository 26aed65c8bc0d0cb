import { TransportError } from '@/lib/model/transport-error';
import { directoryOf } from './directory';
import type { Target } from './final-name';
import { isPresent } from './looks';

/** Dated names make new folders for ever. */
const mostCached = 1000;

/** The folders below a send folder, which are made when a file first needs them. */
export class Subfolders {
  readonly #targets = new Map<string, Promise<Target>>();

  constructor(readonly root: Target) {}

  /** `names` lead there from the send folder. */
  targetAt(names: string[]): Promise<Target> | Target {
    if (names.length === 0) return this.root;
    const path = names.join('/');
    let target = this.#targets.get(path);
    if (!target) {
      if (this.#targets.size >= mostCached) this.forget();
      target = this.#make(names);
      this.#targets.set(path, target);
      target.catch(() => this.#targets.delete(path));
    }
    return target;
  }

  /** The partner may remove a folder that it has emptied. */
  forget(): void {
    this.#targets.clear();
  }

  async #make(names: string[]): Promise<Target> {
    const parent = await this.targetAt(names.slice(0, -1));
    const name = names.at(-1) as string;
    // A folder that exists is refused in many words, so entering it decides.
    const refusal = await parent.folder.makeFolder?.(name);
    if (refusal === null) await parent.folder.flush?.();
    const look = refusal ? await parent.folder.stat(name) : 'unknown';
    if (isPresent(look) && (look.kind ?? 'folder') !== 'folder') throw parent.folder.error('name-invalid', name);
    const folder = await parent.folder.subfolder(name).catch((error) => {
      const isMissing = error instanceof TransportError && error.cause.code === 'path-missing';
      throw isMissing && refusal ? refusal : error;
    });
    return { ...this.root, ...directoryOf(folder, names.join('/')), reservedNames: new Set() };
  }
}

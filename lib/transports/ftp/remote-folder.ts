import { asConnectionFault } from '../shared/faults';
import { type Control, Refused } from './control';
import { enterFolder } from './login';
import type { Pool } from './pool';
import { isDone, isUnknownCommand } from './replies';

/** The one folder that a session works in. Files go by full path, so a folder that is replaced meanwhile is followed. */
export class RemoteFolder {
  readonly #prefix: string;

  constructor(
    readonly pool: Pool,
    /** As the server gives it. One that is not Unix-like is the connections' working folder, and names go alone. */
    readonly path: string,
    /** Whether the server has MLSD and MLST (RFC 3659). */
    readonly hasFacts: boolean,
  ) {
    this.#prefix = path.startsWith('/') ? path.replace(/\/?$/, '/') : '';
  }

  pathOf(name: string): string {
    return this.#prefix + name;
  }

  /** Null for a file that is not there, or where the account may not ask. */
  async sizeOf(control: Control, path: string): Promise<number | null> {
    const { text } = await control.ask(`SIZE ${path}`);
    return /^213 \d+/.test(text) ? Number.parseInt(text.slice(4), 10) : null;
  }

  async has(control: Control, path: string): Promise<boolean> {
    const reply = await control.ask(`SIZE ${path}`);
    return isDone(isUnknownCommand(reply) ? await control.ask(`MDTM ${path}`) : reply);
  }

  async check(control: Control): Promise<void> {
    await enterFolder(control, this.path).catch(asConnectionFault);
  }

  /** Servers refuse a file in the same words whether the fault is its own or the folder is gone. */
  async explain(control: Control, error: unknown): Promise<never> {
    if (error instanceof Refused && !error.isConnectionFault && !control.failure) await this.check(control);
    throw error;
  }
}

import type { Facts, Look } from '../folder-like/primitives';
import type { Control } from './control';
import { noFacts, parseFacts, parseSize, parseTime } from './entries';
import { isDone, isUnknownCommand, type Reply, saysDenied, saysMissing } from './replies';

export type FactCommand = 'SIZE' | 'MDTM' | 'MLST';

const readers: Record<FactCommand, (text: string) => Facts> = {
  SIZE: (text) => ({ ...noFacts, size: parseSize(text.slice(4).trim().split(' ')[0]) }),
  // Whole seconds, as the versions that are on record have them.
  MDTM: (text) => ({ ...noFacts, modifiedAt: parseTime(text.slice(4, 18)) }),
  MLST(text) {
    const facts = parseFacts(`${text.split('\n')[1]?.trimStart().split(' ')[0]} name`);
    return facts && facts !== 'unreadable'
      ? { kind: facts.kind, size: facts.size, modifiedAt: facts.modifiedAt }
      : noFacts;
  },
};

/**
 * Asks a server about single files. It gives code 550 both for a file that is not there and for a command that the
 * account may not use, often in the same words. So a command's "no" is believed only once it has also said "yes".
 */
export class FileFacts {
  readonly #working = new Set<FactCommand>();
  readonly #useless = new Set<FactCommand>();

  /** Asks in as many ways as it takes to learn the size, and the time if `timeFrom` names the command for that. */
  async look(control: Control, path: string, timeFrom: 'MLST' | 'MDTM' | null): Promise<Look> {
    const commands: FactCommand[] = timeFrom === 'MLST' ? ['MLST', 'SIZE', 'MDTM'] : ['SIZE', 'MLST', 'MDTM'];
    const refused: FactCommand[] = [];
    let found: Facts | undefined;
    for (const command of commands) {
      const addsSize = found?.size === null && command !== 'MDTM';
      if (found && !addsSize && command !== timeFrom) continue;
      const answer = await this.ask(control, command, path);
      if (answer === 'absent') return answer;
      if (answer === 'unknown') refused.push(command);
      else {
        const modifiedAt = command === timeFrom ? answer.modifiedAt : (found?.modifiedAt ?? null);
        found = { kind: found?.kind ?? answer.kind, size: found?.size ?? answer.size, modifiedAt };
      }
    }
    // These have refused a file that is there.
    if (found && found.kind !== 'folder') {
      for (const command of refused) if (!this.#working.has(command)) this.#useless.add(command);
    }
    return found ?? 'unknown';
  }

  async ask(control: Control, command: FactCommand, path: string): Promise<Look> {
    if (this.#useless.has(command)) return 'unknown';
    const reply = await control.ask(`${command} ${path}`);
    if (isDone(reply)) {
      this.#working.add(command);
      return readers[command](reply.text);
    }
    if (this.#working.has(command)) return meansAbsent(reply) ? 'absent' : 'unknown';
    if (isUnknownCommand(reply)) this.#useless.add(command);
    return 'unknown';
  }
}

function meansAbsent(reply: Reply): boolean {
  const isOtherwiseRefused =
    saysDenied(reply) || /not a (?:regular|plain) file|is a directory|busy|in use|locked/i.test(reply.text);
  return saysMissing(reply) || (reply.code === 550 && !isOtherwiseRefused);
}

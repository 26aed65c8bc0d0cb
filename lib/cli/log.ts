import { format, styleText } from 'node:util';
import { type DestinationStream, pino } from 'pino';
import { withoutQuery } from '@/db/store/errors';
import { printable } from './print';

export type Log = pino.Logger;

const colourOfLevel = { info: 'cyan', warn: 'yellow', error: 'red', fatal: 'red' } as const;

type Line = { time: string; level: keyof typeof colourOfLevel; message: string; portId?: string; stack?: string };

const terminal: DestinationStream = {
  write(json) {
    const { time, level, message, portId, stack }: Line = JSON.parse(json);
    const clock = styleText('dim', new Date(time).toLocaleTimeString('en-GB'));
    const subject = portId ? `${styleText('bold', portId)}: ` : '';
    const text = `${clock} ${styleText(colourOfLevel[level], level.padEnd(5))} ${subject}${printable(message)}`;
    process.stdout.write(stack ? `${text}\n${stack}\n` : `${text}\n`);
  },
};

/** A line of JSON for each event on standard output, or a readable line when that is a terminal. */
export function createLog(instance: string): Log {
  return pino(
    {
      base: { instance },
      messageKey: 'message',
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stdout.isTTY ? terminal : undefined,
  );
}

/** Only the message and the stack: an error's other properties may hold a request, and with it a secret. */
export function logFault(log: Log, level: 'error' | 'fatal', thrown: unknown): void {
  const error = withoutQuery(thrown);
  log[level]({ stack: error instanceof Error ? error.stack : undefined }, String(error));
}

/** Libraries print through the console. Their warnings and errors join the log, and the rest is dropped to keep the output JSON. */
export function captureConsole(log: Log): void {
  const into =
    (level: 'warn' | 'error') =>
    (...parts: unknown[]): void =>
      log[level](format(...parts));
  Object.assign(console, { log() {}, info() {}, warn: into('warn'), error: into('error') });
}

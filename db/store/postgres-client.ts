import pg from 'pg';
import { databaseUnavailable, diskFull } from './errors';

export type Queryable = pg.Pool | pg.Client;
export type WatchedClient = pg.Client & { isBroken: boolean; abandon(): void };

// SQLSTATE classes: connection errors, insufficient resources, operator intervention, and the idle time-out.
const transientStates = /^(08|53|57|25P03)/;
const diskFullState = '53100';
const maxNamedStatements = 500;
const statementNames = new Map<string, string>();

export function clientConfig(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Every count, size and time fits a double.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return {
    connectionString: url,
    application_name: 'breakwater',
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
    types,
  };
}

function asProblem(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError)) return error instanceof TypeError ? error : databaseUnavailable();
  if (error.code === diskFullState) return diskFull();
  return transientStates.test(error.code ?? '') ? databaseUnavailable() : error;
}

/** A named statement is parsed once for each connection. */
function nameOf(text: string): string | undefined {
  if (!statementNames.has(text) && statementNames.size < maxNamedStatements)
    statementNames.set(text, `s${statementNames.size}`);
  return statementNames.get(text);
}

/** The rows of the text's last statement, as arrays. Only a text without values may hold several. */
export async function query(client: Queryable, text: string, values?: unknown[]): Promise<unknown[][]> {
  try {
    // PostgreSQL's text cannot hold NUL, and a partner's reply or a search can.
    const storable = values?.map((value) => (typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value));
    const results = await client.query({ text, values: storable, name: values && nameOf(text), rowMode: 'array' });
    return [results].flat().at(-1)?.rows ?? [];
  } catch (error) {
    throw asProblem(error);
  }
}

export async function connectClient(url: string, settings: string): Promise<WatchedClient> {
  const client: WatchedClient = Object.assign(new pg.Client(clientConfig(url)), {
    isBroken: false,
    abandon(): void {
      client.isBroken = true;
      void client.end();
    },
  });
  client.on('error', client.abandon);
  try {
    await client.connect();
    await client.query(settings);
    return client;
  } catch {
    client.abandon();
    throw databaseUnavailable();
  }
}

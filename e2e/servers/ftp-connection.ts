import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeSync,
} from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join, resolve } from 'node:path/posix';
import { finished } from 'node:stream/promises';
import { factsOf, linesOf, timeStamp, truthOf } from './ftp-listing';
import type { FtpServer } from './ftp-server';

/** One client of an `FtpServer`. */
export class FtpConnection {
  #folder = '/';
  isLoggedIn = false;
  #offset = 0;
  #isProtected = false;
  #keepsData = false;
  #renameFrom = '';
  #passivePort = 0;
  #data: Socket | undefined;
  readonly #listener = createServer({ noDelay: true, pauseOnConnect: true });
  #accepted: Promise<Socket> | undefined;

  constructor(
    private readonly server: FtpServer,
    private socket: Socket,
  ) {}

  async serve(): Promise<void> {
    const { server } = this;
    this.socket.on('error', () => {}).on('close', () => this.destroy());
    const isOneTooMany = server.connections.size >= server.maxConnections;
    if (!isOneTooMany) server.connections.add(this);
    if (server.options.tls === 'implicit') this.socket = await server.secure(this.socket);
    if (isOneTooMany) return void this.socket.end('421 There are too many connections from your address.\r\n');
    this.#listen();
    this.say(`220-Welcome\r\n 220 is not the end of a reply here\r\n220 ${server.options.product ?? 'Ready'}`);
  }

  say(reply: string): void {
    if (reply !== 'hang') this.socket.write(`${reply}\r\n`);
  }

  /** As a firewall does: the data connection goes on. */
  dropControl(): void {
    this.server.connections.delete(this);
    this.#keepsData = true;
    this.socket.destroy();
  }

  destroy(): void {
    this.server.connections.delete(this);
    this.socket.destroy();
    if (!this.#keepsData) this.#data?.destroy();
    this.#listener.close();
  }

  #listen(): void {
    this.socket.on('data', async (bytes) => {
      const { server } = this;
      const lines = bytes.toString().replace(/\r\n$/, '').split('\r\n');
      if (lines.length > 1) server.pipelined.push(lines.map((line) => line.split(' ')[0]));
      for (const line of server.options.dropsPipelined ? lines.slice(0, 1) : lines) {
        const [, verb = '', argument = ''] = /^(\S+) ?(.*)$/.exec(line) ?? [];
        server.commands.push(line);
        this.say(server.script?.(verb, argument) ?? (await this.#run(verb, argument).catch(() => '550 Failed.')));
      }
    });
  }

  async #run(verb: string, argument: string): Promise<string> {
    const { server } = this;
    if (verb === 'AUTH' && server.options.tls !== 'none') {
      this.say('234 Go ahead.');
      this.socket = await server.secure(this.socket.removeAllListeners('data'));
      this.#listen();
      return 'hang';
    }
    if (verb === 'USER') return '331 Password, please.';
    if (verb === 'PASS') {
      server.logins++;
      const others = [...server.connections].filter(({ isLoggedIn }) => isLoggedIn);
      if (others.length >= server.maxLogins) return server.limitReply;
      this.isLoggedIn = argument === server.password;
      return this.isLoggedIn ? '230 Logged in.' : `530 Login with ${argument} is incorrect.`;
    }
    return this.isLoggedIn ? this.#runLoggedIn(verb, argument) : '530 Log in first.';
  }

  async #runLoggedIn(verb: string, argument: string): Promise<string> {
    const { hasFacts, keepsExisting, root, passiveAddress = '127.0.0.1' } = this.server.options;
    const path = join(root, resolve(this.#folder, argument));
    const stated = () => this.server.states(truthOf(statSync(path)), verb);
    if (['STOR', 'RETR'].includes(verb) && this.server.transfers >= this.server.maxTransfers)
      return this.server.limitReply;
    const offset = this.#offset;
    this.#offset = 0;
    switch (verb) {
      case 'PROT':
        this.#isProtected = argument === 'P';
        return '200 OK.';
      case 'PBSZ':
      case 'TYPE':
        return '200 OK.';
      case 'FEAT':
        return `211-Features:\r\n SIZE\r\n MDTM\r\n${hasFacts ? ' MLST type*;size*;modify*;\r\n' : ''}211 End`;
      case 'PWD':
        return `257 "${this.#folder}" is the current folder`;
      case 'CWD':
        if (!statSync(path).isDirectory()) return '550 Not a folder.';
        this.#folder = resolve(this.#folder, argument);
        return '250 OK.';
      case 'PASV':
        await this.#awaitData();
        return `227 Entering Passive Mode (${passiveAddress.replaceAll('.', ',')},${this.#passivePort >> 8},${this.#passivePort % 256}).`;
      case 'EPSV':
        await this.#awaitData();
        return `229 Entering Extended Passive Mode (|||${this.#passivePort}|)`;
      case 'SIZE':
        return stated().size === null ? '550 Failed.' : `213 ${stated().size}`;
      case 'MDTM':
        return `213 ${timeStamp(stated().modifiedAt as Date)}`;
      case 'MLST':
        return hasFacts ? `250-Facts\r\n ${factsOf(stated())} ${argument}\r\n250 End` : '502 Not implemented.';
      case 'MKD':
        mkdirSync(path);
        return '257 Made.';
      case 'DELE':
        unlinkSync(path);
        return '250 Deleted.';
      case 'RNFR':
        this.#renameFrom = path;
        return existsSync(path) ? '350 Ready.' : '550 Not there.';
      case 'RNTO':
        if (keepsExisting && existsSync(path)) return '550 Cannot create a file when that file already exists.';
        renameSync(this.#renameFrom, path);
        this.server.onRenamed?.(path);
        return '250 Renamed.';
      case 'REST':
        if (this.server.restarts === 'refused') return '502 Not implemented.';
        this.#offset = this.server.restarts === 'ignored' ? 0 : Number(argument);
        return '350 Restarting.';
      case 'STOR':
        return this.#store(path, offset);
      case 'RETR': {
        const bytes = readFileSync(path);
        this.server.onOpened?.(path);
        return this.#sendData(bytes.subarray(offset));
      }
      case 'LIST':
      case 'MLSD':
        return this.#list(verb);
      default:
        return '502 Not implemented.';
    }
  }

  async #awaitData(): Promise<void> {
    if (!this.#listener.listening) {
      await once(this.#listener.listen(0, '127.0.0.1'), 'listening');
      this.#passivePort = (await this.server.link.add((this.#listener.address() as AddressInfo).port)).tcpPort;
    }
    this.#accepted = once(this.#listener, 'connection').then(([socket]) => socket.on('error', () => {}));
  }

  #transfer(move: (socket: Socket) => Promise<string | undefined>): Promise<string> {
    this.server.transfers++;
    return this.#move(move).finally(() => this.server.transfers--);
  }

  async #move(move: (socket: Socket) => Promise<string | undefined>): Promise<string> {
    this.#data = await (this.#accepted as Promise<Socket>);
    this.say('150 Opening the data connection.');
    if (this.#isProtected) {
      const secured = await this.server.secure(this.#data);
      this.#data = secured;
      if (!secured.isSessionReused()) return '522 TLS session reuse is required.';
    }
    const reply = await this.server.onTransfer?.(this);
    return (await move(this.#data).catch(() => '426 The transfer broke off.')) ?? reply ?? '226 Transfer complete.';
  }

  async #store(path: string, offset: number): Promise<string> {
    const descriptor = openSync(path, offset === 0 || this.server.restarts === 'truncated' ? 'w' : 'r+');
    let position = offset;
    return this.#transfer(async (socket) => {
      for await (const chunk of socket) position += writeSync(descriptor, chunk, 0, chunk.length, position);
      return this.server.onStored?.(path);
    }).finally(() => closeSync(descriptor));
  }

  async #list(verb: string): Promise<string> {
    const { lists, states, mostListed, options } = this.server;
    const lines = lists(linesOf(join(options.root, this.#folder), verb, states));
    const listed = lines.slice(0, mostListed).flatMap((line) => [Buffer.from(line), Buffer.from('\r\n')]);
    const reply = await this.#sendData(Buffer.concat(listed));
    return lines.length > mostListed ? `226 Output truncated to ${mostListed} matches` : reply;
  }

  #sendData(bytes: Buffer): Promise<string> {
    return this.#transfer((socket) => finished(socket.resume().end(bytes), { readable: false }).then(() => undefined));
  }
}

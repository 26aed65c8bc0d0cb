import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import ssh2, { type AuthContext, type AuthenticationType, type ParsedKey } from 'ssh2';
import { generateKeyPair } from '@/lib/transports/sftp/keys';
import { type DiskPartner, diskPartner } from '../conformance/disk-partner';
import { type SftpFaults, serveFiles } from './sftp-files';
import { fingerprintOfLine } from './ssh-fingerprint';

export type SftpServer = Omit<DiskPartner, 'stop'> & {
  tcpPort: number;
  /** For an `sftp` port, in both directions, with the right password. */
  settings: {
    host: string;
    tcpPort: number;
    username: string;
    password: string;
    hostKeys: string[];
    sendPath: string;
    receivePath: string;
  };
  /** Change these at any time. */
  faults: SftpFaults;
  account: {
    password: string;
    /** A line of `authorized_keys`. */
    publicKey?: string;
    methods: AuthenticationType[];
    /** It wants both of these, in this order. */
    chain?: [AuthenticationType, AuthenticationType];
    /** Asked after the password, under keyboard-interactive. */
    secondPrompt?: string;
    /** The link goes silent at the login. */
    hangs?: boolean;
  };
  /** Each secret that was tried, in order. */
  logins: { method: string; isAccepted: boolean }[];
  /** Final names, in the order in which they were taken. */
  arrivals: string[];
  connections(): number;
  /** Gives new connections a new host key, and returns its fingerprint. With `alternate`, old and new take turns. */
  changeHostKey(options?: { alternate: boolean }): string;
  /** Starts it again, on the same TCP port. */
  start(): Promise<void>;
  /** Refuses new connections and drops the open ones. The files stay. */
  stop(): Promise<void>;
  /** Stops it and removes its folder. */
  dispose(): Promise<void>;
};

/** An SFTP server in this process, with a password login and faults that can be switched on. */
export async function startSftpServer(): Promise<SftpServer> {
  const disk = await diskPartner();
  const sockets = new Set<Socket>();
  let connections = 0;
  const first = newHost();
  let hosts = [first];

  function newHost(): { ssh: ssh2.Server; fingerprint: string } {
    const { privateKey, publicKey } = generateKeyPair('host');
    const ssh = new ssh2.Server({ hostKeys: [privateKey] }, (client) => {
      client.on('error', () => {}).on('authentication', authenticator(server));
      client.on('session', (accept) => accept().on('sftp', (start) => serveFiles(start(), server)));
    });
    return { ssh, fingerprint: fingerprintOfLine(publicKey) };
  }

  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    hosts[connections++ % hosts.length]?.ssh.injectSocket(socket);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const tcpPort = (listener.address() as AddressInfo).port;
  const password = 'correct horse 电池';

  const server: SftpServer = {
    ...disk,
    tcpPort,
    settings: {
      host: '127.0.0.1',
      tcpPort,
      username: 'acme',
      password,
      hostKeys: [first.fingerprint],
      sendPath: '/in',
      receivePath: '/out',
    },
    faults: {},
    account: { password, methods: ['password', 'keyboard-interactive', 'publickey'] },
    logins: [],
    arrivals: [],
    connections: () => connections,
    changeHostKey(options) {
      const host = newHost();
      hosts = options?.alternate ? [...hosts, host] : [host];
      return host.fingerprint;
    },
    async start() {
      if (!listener.listening) await once(listener.listen(tcpPort, '127.0.0.1'), 'listening');
    },
    async stop() {
      for (const socket of sockets) socket.destroy();
      if (listener.listening) await once(listener.close(), 'close');
    },
    async dispose() {
      await server.stop();
      await disk.stop();
    },
  };
  return server;
}

function authenticator({ account, logins, settings }: SftpServer): (context: AuthContext) => void {
  let passed = 0;
  return (context) => {
    const offered = account.chain?.slice(passed, passed + 1) ?? account.methods;
    const judge = (isRight: boolean): void => {
      const isAccepted = isRight && context.username === settings.username;
      logins.push({ method: context.method, isAccepted });
      if (!isAccepted) context.reject(offered);
      else if (account.chain && passed++ === 0) context.reject([account.chain[1]], true);
      else context.accept();
    };
    if (account.hangs) return;
    if (!offered.includes(context.method)) return context.reject(offered);
    if (context.method === 'password') return judge(context.password === account.password);
    if (context.method === 'keyboard-interactive') {
      return context.prompt({ prompt: 'Password: ', echo: false }, (answers) => {
        if (!Array.isArray(answers)) return;
        if (account.secondPrompt)
          context.prompt({ prompt: account.secondPrompt, echo: false }, (more) => Array.isArray(more) && judge(false));
        else judge(answers[0] === account.password);
      });
    }
    if (context.method !== 'publickey' || !account.publicKey) return judge(false);
    const key = ssh2.utils.parseKey(account.publicKey) as ParsedKey;
    if (!key.getPublicSSH().equals(context.key.data)) return judge(false);
    if (!context.signature || !context.blob) return context.accept();
    judge(key.verify(context.blob, context.signature, context.hashAlgo) === true);
  };
}

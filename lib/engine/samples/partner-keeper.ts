import { liveInstanceNames } from '@/db/instances';
import {
  readSamples,
  repointSamplePort,
  type SampleKind,
  type SamplePartner,
  samplePortAt,
  writeSamples,
} from '@/db/samples';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import { freeTcpPorts, type Listener, listenAsPartner, partnerUrl } from './partner';

/** Keeps one sample partner on this machine's loopback as the store says it should be: listening, or refusing. */
export class PartnerKeeper {
  #listener: Listener | null = null;
  #checkedTcpPort = 0;

  constructor(
    private readonly store: Store,
    private readonly kind: SampleKind,
  ) {}

  /** False if the partner is moving to another TCP port. That change brings another call. */
  async match(partner: SamplePartner | undefined): Promise<boolean> {
    if (!partner?.isUp || partner.tcpPort !== this.#listener?.tcpPort) await this.close();
    if (!partner || this.#listener) return true;
    // One that is off is tried once too, so that its files never go to a stranger who has taken its address.
    if (!partner.isUp && partner.tcpPort === this.#checkedTcpPort) return true;
    this.#checkedTcpPort = partner.tcpPort;
    this.#listener = await listenAsPartner(partner.tcpPort).catch(() => null);
    if (!this.#listener) return this.#moveUnlessShared(partner);
    if (!partner.isUp) await this.close();
    else if (!partner.servedBy.includes(this.store.instance)) {
      await this.#amend(partner, async (tx, { servedBy }) => ({ servedBy: [...servedBy, tx.instance] }));
    }
    return true;
  }

  async close(): Promise<void> {
    await this.#listener?.close();
    this.#listener = null;
  }

  async #moveUnlessShared(partner: SamplePartner): Promise<boolean> {
    const others = (await liveInstanceNames(this.store.read)).filter((name) => name !== this.store.instance);
    const isShared = ({ servedBy }: SamplePartner): boolean => servedBy.some((name) => others.includes(name));
    if (isShared(partner)) return true;
    const [tcpPort = 0] = await freeTcpPorts(1);
    await this.#amend(partner, async (tx, current) => {
      if (isShared(current)) return {};
      const { vault } = this.store;
      const port = await samplePortAt(tx, vault, current.portId, partnerUrl(this.kind, current.tcpPort));
      if (port) await repointSamplePort(tx, vault, port, partnerUrl(this.kind, tcpPort));
      return { tcpPort, servedBy: [] };
    });
    return false;
  }

  /** Does nothing if the partner has moved or gone since it was read. */
  #amend(
    read: SamplePartner,
    change: (tx: Tx, current: SamplePartner) => Promise<Partial<SamplePartner>>,
  ): Promise<void> {
    return this.store.write(async (tx) => {
      const samples = await readSamples(tx);
      const current = samples?.partners[this.kind];
      if (!samples || current?.tcpPort !== read.tcpPort) return;
      samples.partners[this.kind] = { ...current, ...(await change(tx, current)) };
      await writeSamples(tx, samples);
    });
  }
}

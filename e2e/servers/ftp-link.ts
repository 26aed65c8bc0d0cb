import { type LinkFault, TcpProxy, type Way } from './tcp-proxy';

/** Takes the whole link with it when it fails. */
class Strand extends TcpProxy {
  constructor(
    targetPort: number,
    private readonly link: FtpLink,
  ) {
    super(targetPort);
  }

  override fail(fault: LinkFault): void {
    this.link.fail(fault);
  }

  failAlone(fault: LinkFault): void {
    super.fail(fault);
  }
}

/** The proxies before an FTP server's control and data ports, which break and heal as one. */
export class FtpLink {
  readonly #strands: Strand[] = [];
  #bytesPerSecond = Number.POSITIVE_INFINITY;
  #planned: [LinkFault, Way, number] | undefined;

  get bytesPerSecond(): number {
    return this.#bytesPerSecond;
  }

  get bytes(): Record<Way, number> {
    const total = (way: Way) => this.#strands.reduce((sum, { bytes }) => sum + bytes[way], 0);
    return { up: total('up'), down: total('down') };
  }

  set bytesPerSecond(rate: number) {
    this.#bytesPerSecond = rate;
    for (const strand of this.#strands) strand.bytesPerSecond = rate;
  }

  add(targetPort: number): Promise<TcpProxy> {
    const strand = new Strand(targetPort, this);
    strand.bytesPerSecond = this.#bytesPerSecond;
    if (this.#planned) strand.failAfter(...this.#planned);
    this.#strands.push(strand);
    return strand.start();
  }

  fail(fault: LinkFault): void {
    for (const strand of this.#strands) strand.failAlone(fault);
  }

  failAfter(...plan: [LinkFault, Way, number]): void {
    this.#planned = plan;
    for (const strand of this.#strands) strand.failAfter(...plan);
  }

  heal(): void {
    this.#planned = undefined;
    for (const strand of this.#strands) strand.heal();
  }

  async stop(): Promise<void> {
    await Promise.all(this.#strands.map((strand) => strand.stop()));
  }
}

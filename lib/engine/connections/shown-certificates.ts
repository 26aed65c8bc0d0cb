import type { PeerCertificate } from 'node:tls';
import { noteServerCertificate } from '@/db/keys/server-certificates';
import type { StoredPort } from '@/db/ports/load';
import type { Store } from '@/db/store/store';

/** Stores the TLS certificates that ports' servers show, for the alert before one expires. */
export class ShownCertificates {
  /** By port and host, so that a handshake costs a write only when it brings news. */
  readonly #stored = new Map<string, string>();

  constructor(private readonly store: Store) {}

  listenerFor({ id, seq, revision }: StoredPort): (host: string, certificate: PeerCertificate) => void {
    return (host, { fingerprint256: fingerprint, valid_to: validTo }) => {
      const [key, news] = [`${seq} ${host}`, `${revision} ${fingerprint}`];
      if (this.#stored.get(key) === news) return;
      this.#stored.set(key, news);
      const shown = { host, fingerprint, expiresAt: Date.parse(validTo) };
      // No transfer waits for this. If it fails, the next handshake tries again.
      this.store
        .write((tx) => noteServerCertificate(tx, { id, revision }, shown))
        .catch(() => this.#stored.delete(key));
    };
  }
}

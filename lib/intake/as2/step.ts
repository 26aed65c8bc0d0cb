import { createReadStream } from 'node:fs';
import { ByteReader } from '@/lib/as2/byte-reader';
import type { Layer } from '@/lib/as2/layers';
import { newMessageId } from '@/lib/as2/message-headers';
import { micText, spellingOf } from '@/lib/as2/mic';
import type { HeaderList } from '@/lib/as2/mime/headers';
import { type Packing, packMessage, unsignedDigest } from '@/lib/as2/pack';
import { checkedChunks } from '@/lib/disk/checked-content';
import { keyFault } from '../steps/port-keys';
import type { OpenStep } from '../steps/step';
import { currentCertificates, type Partnership, partnershipOf } from './partnership';

/** All that a repeat must have in common with the first try, besides the body. */
export type As2Note = {
  messageId: string;
  builtAt: number;
  headers: HeaderList;
  mics: string[];
  /** The digest to ask the receipt for. Some partners use that one, whatever the message is signed with. */
  micalg: string;
  layers: Layer[];
  encryption: ('as2' | 'pgp')[];
};

export function encryptionOf({ port, settings }: Partnership): As2Note['encryption'] {
  return [
    ...(settings.encrypt === 'none' ? [] : ['as2' as const]),
    ...(port.options.pgp?.encryptTo.length ? ['pgp' as const] : []),
  ];
}

function packingOf(partnership: Partnership, now: number): Packing {
  const { settings, identities, certificates } = partnership;
  const { sign, encrypt, compress, contentType } = settings;
  const [[identity], [recipient]] = [identities, certificates];
  const packing: Packing = { contentType, compress, usesBase64: settings.base64 };
  const current = currentCertificates(partnership, now);
  if (recipient && !current.includes(recipient) && (encrypt !== 'none' || current.length === 0)) {
    const certificateValidTo = new Date(recipient.expiresAt).toISOString();
    throw keyFault({ code: 'as2-setup', reason: 'as2-expired', certificateValidTo });
  }
  if (sign !== 'none') {
    if (!identity) throw keyFault({ code: 'as2-setup' });
    const micalg = spellingOf(sign, settings.oldDigestNames);
    packing.signing = { identity, digest: sign, micalg, usesPss: settings.rsaPss, now };
  }
  if (encrypt !== 'none') {
    if (recipient?.publicKey.asymmetricKeyType !== 'rsa') throw keyFault({ code: 'as2-setup' });
    packing.encryption = { recipient, cipher: encrypt, usesOaep: settings.rsaOaep };
  }
  return packing;
}

/** Makes each outgoing file of an AS2 port into a message. */
export const openAs2Send: OpenStep = async (store, port) => {
  const partnership = port.type === 'as2' && (await partnershipOf(store, port));
  if (!partnership) return null;
  const { signing, encryption, ...packing } = packingOf(partnership, store.clock.now());
  const layers = [encryption && 'encrypted', signing && 'signed', packing.compress && 'compressed'].filter(
    Boolean,
  ) as Layer[];
  const micalg = signing?.micalg ?? spellingOf(unsignedDigest, partnership.settings.oldDigestNames);
  return {
    name: 'as2',
    recipe: [
      packing,
      signing && [signing.identity.pem, signing.micalg, signing.usesPss],
      encryption && [encryption.recipient.pem, encryption.cipher, encryption.usesOaep],
    ],
    run(file) {
      const { name, content } = file;
      const builtAt = store.clock.now();
      const chunks =
        'bytes' in content
          ? [content.bytes]
          : checkedChunks(createReadStream(content.path, { highWaterMark: 256 * 1024 }), file);
      const { headers, body, mics } = packMessage(name, chunks, {
        ...packing,
        encryption,
        signing: signing && { ...signing, now: builtAt },
      });
      return {
        name,
        body: new ByteReader(body).rest(),
        note: (): As2Note => ({
          messageId: newMessageId(),
          builtAt,
          headers,
          mics: mics().map(micText),
          micalg,
          layers,
          encryption: encryptionOf(partnership),
        }),
      };
    },
  };
};

import { X509Certificate } from 'node:crypto';
import { Readable } from 'node:stream';
import { lastMessageOf } from '@/db/as2/messages';
import { requireFile } from '@/db/files/lookup';
import type { Db } from '@/db/store/connection';
import { type HeaderList, headerBlock } from '@/lib/as2/mime/headers';
import type { As2MessageView, CertificateView } from '@/lib/model/contract/as2';
import { iso } from '@/lib/model/iso-time';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';

export function certificateView(pem: string): CertificateView {
  const { subject = '', fingerprint256, validTo } = new X509Certificate(pem);
  return {
    subject: subject.replaceAll('\n', ', '),
    fingerprint: fingerprint256,
    validTo: iso(Date.parse(validTo)),
    pem,
  };
}

export async function as2MessageView(db: Db, fileSeq: number): Promise<As2MessageView | null> {
  const message = await lastMessageOf(db, fileSeq);
  if (!message) return null;
  const { messageId, mics, layers, sends, certificate, dispatch, mdn, mdnAt, postUrl, postAt } = message;
  const posting = postAt === null ? 'failed' : 'waiting';
  return {
    messageId,
    mic: mics.find((mic) => mic === mdn?.mic) ?? (mics[0] as string),
    layers,
    sends,
    asksForReceipt: dispatch ? dispatch.mdn !== 'none' : mdn !== null,
    certificate: certificate ? certificateView(certificate) : null,
    receipt: mdn && { ...mdn, at: iso(mdnAt as number), posting: postUrl ? posting : null },
  };
}

export const downloadProof: Handler<'downloadProof'> = async ({ store }, { id }) => {
  const file = await requireFile(store.read, id);
  const message = await lastMessageOf(store.read, file.seq);
  if (!message?.mdnHeaders || !message.mdnBody) throw new Problem('not-found', 'no-proof');
  // A signature covers no outer header, so these leave it whole.
  const added: HeaderList = [
    ['Breakwater-File-SHA256', file.sha256],
    ['Breakwater-Message-ID', message.messageId],
    ['Breakwater-MIC', message.mics.join('; ')],
  ];
  const certificate = message.certificate && new X509Certificate(message.certificate).raw.toString('base64');
  if (certificate) added.push(['Breakwater-Partner-Certificate', certificate.replace(/.{64}(?!$)/g, '$&\r\n ')]);
  const bytes = Buffer.concat([headerBlock([...added, ...message.mdnHeaders]), message.mdnBody]);
  return { name: `${file.name}.mdn.eml`, size: bytes.length, body: Readable.from([bytes]) };
};

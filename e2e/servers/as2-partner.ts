import { randomUUID } from 'node:crypto';
import { request as httpRequest, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { bytesOf, decrypt, type Entity, micOf, type Party, report, signed, split, verify } from './as2-openssl';
import { type Answer, type PartnerRequest, startHttpPartner } from './http-partner';

export type OpenedMessage = {
  request: PartnerRequest;
  id: string;
  name: string;
  content: Buffer;
  signedBytes: Buffer;
  mic: string;
};

type Script = (message: OpenedMessage, response: ServerResponse) => Entity | Answer | undefined | Promise<Answer>;

/** The fields of a receipt from us, once OpenSSL has verified it if it is signed. */
export function mdnFields({ headers, body }, signer: Party): Record<string, string> {
  const type = headers['content-type'];
  const text = `${type.startsWith('multipart/signed') ? verify(bytesOf({ headers: { 'Content-Type': type }, body }), signer) : body}`;
  const [, , fields] = text
    .slice(text.indexOf('message/disposition-notification'))
    .match(/(.*?)\r\n\r\n(.*?\r\n\r\n)/s);
  return split(Buffer.from(fields)).headers;
}

/** An AS2 partner named THEM, whose cryptography is OpenSSL's. It does not inflate. */
export async function startAs2Partner(own: Party, ours: Party) {
  const http = await startHttpPartner();
  const partner = {
    http,
    url: `${http.url}/as2`,
    /** For its own messages and receipts. It starts as the one that messages are encrypted to. */
    identity: own,
    messages: [] as OpenedMessage[],
    /** The asynchronous receipts that were posted to it. */
    mdns: [] as PartnerRequest[],
    /** Asked first about each message. An entity is sent as the receipt. */
    script: undefined as Script | undefined,

    mdnFor(
      { id, mic }: Pick<OpenedMessage, 'id' | 'mic'>,
      fields = {},
      signer: Party | null = partner.identity,
    ): Entity {
      const entity = report({
        'Final-Recipient': 'rfc822; THEM',
        'Original-Message-ID': id,
        Disposition: 'automatic-action/MDN-sent-automatically; processed',
        'Received-Content-MIC': `${mic}, sha-256`,
        ...fields,
      });
      return signer ? signed(entity, signer) : entity;
    },

    /** With a new Message-ID, unless `headers` has one. A header that is undefined is left out. */
    post(url: string, entity: Entity, headers = {}): Promise<{ status: number; headers: object; body: Buffer }> {
      const all = {
        'AS2-From': 'THEM',
        'AS2-To': 'US',
        'Message-ID': `<${randomUUID()}@them>`,
        ...entity.headers,
        ...headers,
      };
      const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
      return new Promise((resolve, reject) => {
        httpRequest(url, { method: 'POST', headers: given }, (response) =>
          buffer(response).then(
            (body) => resolve({ status: response.statusCode, headers: response.headers, body }),
            reject,
          ),
        )
          .on('error', reject)
          .end(entity.body);
      });
    },
  };

  function open(request: PartnerRequest): OpenedMessage {
    const { 'content-type': type, 'content-disposition': disposition, 'message-id': id } = request.headers;
    let bytes = bytesOf({ headers: { 'Content-Type': type, 'Content-Disposition': disposition }, body: request.body });
    if (type.includes('enveloped-data')) bytes = decrypt(request.body, partner.identity);
    if (split(bytes).headers['Content-Type'].startsWith('multipart/signed')) bytes = verify(bytes, ours);
    const { headers, body } = split(bytes);
    const [, quoted, encoded] = /filename(?:="(.*)"|\*=UTF-8''(.*))/.exec(headers['Content-Disposition']);
    const content = headers['Content-Transfer-Encoding'] === 'base64' ? Buffer.from(`${body}`, 'base64') : body;
    const mic = micOf(/^(?:multipart|application\/pkcs7)/.test(type) ? bytes : body);
    return { request, id, name: quoted ?? decodeURIComponent(encoded), content, signedBytes: bytes, mic };
  }

  http.script = async (request, response) => {
    const { method, headers, path } = request;
    if (method !== 'POST' || (http.authorization && headers.authorization !== http.authorization)) return undefined;
    if (path.startsWith('/mdn')) return void partner.mdns.push(request);
    const message = open(request);
    partner.messages.push(message);
    const isSync = headers['disposition-notification-to'] && !headers['receipt-delivery-option'];
    const signer = headers['disposition-notification-options'] ? partner.identity : null;
    const answer =
      (await partner.script?.(message, response)) ?? (isSync ? partner.mdnFor(message, {}, signer) : { status: 200 });
    return typeof answer === 'string' ? answer : { status: 200, ...answer };
  };
  return partner;
}

import { randomUUID } from 'node:crypto';
import type { Channel } from '@/db/alerts/channels';
import type { Notice } from '@/db/alerts/outbox';
import { globalProxy } from '@/db/proxy';
import type { Store } from '@/db/store/store';
import { wordsFor } from '@/lib/i18n/words';
import { iso } from '@/lib/model/iso-time';
import { chats } from './chats';
import { compose } from './compose';
import { tellingsOf } from './digest';
import { mailStyle, sendMail } from './mail';
import { type ChannelSecrets, type Outcome, tryTimeoutMs } from './outcome';
import { post } from './post';
import { signedHeaders, webhookFields } from './webhook';
import { testPassage } from './wording';

async function send(store: Store, channel: Channel, notices: Notice[], signal: AbortSignal): Promise<Outcome> {
  const { vault, clock } = store;
  const way = await globalProxy(store);
  const words = wordsFor(channel.locale, channel.timeZone);
  const { url, secret, password } = vault.open<ChannelSecrets>(channel.sealedSecrets);
  const now = clock.now();
  // A digest that has grown since its last try is another message, and must not be taken for a repeat.
  const last = notices.at(-1);
  const id = last?.id ?? randomUUID();
  const tellings = last ? tellingsOf(notices, words) : [testPassage(words)];
  const dropped = last ? channel.dropped : 0;

  if (channel.type === 'email') {
    const message = { id: `${id}.${channel.seq}`, ...compose(tellings, dropped, mailStyle, words) };
    return sendMail(channel.smtp as NonNullable<Channel['smtp']>, password, message, way, signal);
  }
  if (channel.type === 'webhook') {
    const fields = last ? webhookFields(last, words) : { event: 'test', portId: null, at: iso(now) };
    const message = compose(tellings, 0, mailStyle, words).text;
    const body = JSON.stringify({ id, ...fields, message, ...(dropped > 0 && { droppedBefore: dropped }) });
    return post({ url, secret, body, headers: signedHeaders(id, body, secret, now) }, way, signal);
  }
  const chat = chats[channel.type];
  const { json, query } = chat.request(compose(tellings, dropped, chat, words).text, secret, now);
  return post({ url, secret, body: JSON.stringify(json), query, verdict: chat.verdict }, way, signal);
}

/** One try at one message, which tells of all the notices. With none, it is a test message. */
export async function deliver(
  store: Store,
  channel: Channel,
  notices: Notice[],
  cutOff?: AbortSignal,
): Promise<Outcome> {
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, tryTimeoutMs);
  cutOff?.addEventListener('abort', abort);
  if (cutOff?.aborted) abort();
  try {
    return await send(store, channel, notices, limit.signal);
  } finally {
    clearTimeout(timer);
    cutOff?.removeEventListener('abort', abort);
  }
}

import { createHmac } from 'node:crypto';
import type { ChannelType } from '@/lib/model/contract/alerts';
import type { TextStyle } from './compose';
import type { Post } from './post';

type ChatType = Exclude<ChannelType, 'email' | 'webhook'>;

type Chat = TextStyle & {
  /** Made anew for each try, since a signature holds the time. */
  request(text: string, secret: string, now: number): { json: object; query?: Record<string, string> };
  verdict?: Post['verdict'];
};

const hmac = (key: string, message: string): string => createHmac('sha256', key).update(message).digest('base64');

/** These services have no escape for the tags that mention people, so a look-alike takes the bracket's place. */
const withoutTags = (line: string): string => line.replaceAll('<', '＜').replaceAll('](', '] (');

/** What Markdown would act on. An underscore inside a word means nothing to it. */
const markdownMarks = /[\\*`~[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

const plainMessage = (content: string): object => ({ msgtype: 'text', text: { content } });

function adaptiveCard(text: string): object {
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [{ type: 'TextBlock', text, wrap: true }],
  };
  const card = { contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content };
  return { type: 'message', attachments: [card] };
}

export const chats: Record<ChatType, Chat> = {
  slack: {
    mostBytes: 4000,
    lineBreak: '\n',
    escape: (line) => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    request: (text) => ({ json: { text, mrkdwn: false } }),
  },
  teams: {
    // The card may be about 28 KB, and JSON can double the text.
    mostBytes: 12_000,
    lineBreak: '\n\n',
    escape: (line) => withoutTags(line).replaceAll('{{', '{ {').replace(markdownMarks, '\\$&'),
    request: (text) => ({ json: adaptiveCard(text) }),
  },
  dingtalk: {
    mostBytes: 4000,
    lineBreak: '\n',
    escape: withoutTags,
    request: (text, secret, now) => ({
      json: plainMessage(text),
      query: secret ? { timestamp: String(now), sign: hmac(secret, `${now}\n${secret}`) } : undefined,
    }),
    verdict: {
      field: 'errcode',
      throttledCodes: [130_101, 410_100],
      throttledSeconds: 600,
      contentCodes: [430_101, 430_102, 430_103, 430_104],
    },
  },
  wecom: {
    mostBytes: 2048,
    lineBreak: '\n',
    escape: withoutTags,
    request: (text) => ({ json: plainMessage(text) }),
    verdict: { field: 'errcode', throttledCodes: [45_009], throttledSeconds: 60 },
  },
  feishu: {
    // The body may be 20 KB.
    mostBytes: 9000,
    lineBreak: '\n',
    escape: withoutTags,
    request(text, secret, now) {
      const timestamp = String(Math.floor(now / 1000));
      const signature = secret ? { timestamp, sign: hmac(`${timestamp}\n${secret}`, '') } : {};
      return { json: { ...signature, msg_type: 'text', content: { text } } };
    },
    verdict: { field: 'code', throttledCodes: [11_232], throttledSeconds: 10, badBodyCodes: [9499] },
  },
};

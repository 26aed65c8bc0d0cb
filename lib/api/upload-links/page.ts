import { hash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { bytesText } from '@/lib/i18n/amounts';
import { catalogues } from '@/lib/i18n/catalogues';
import type { Words } from '@/lib/i18n/words';
import { sizeLimitOf } from '@/lib/intake/inbox';
import { iso } from '@/lib/model/iso-time';
import type { Exchange } from '../exchange';
import { sendText } from '../respond';
import { runUploadPage } from './page-script';
import { style } from './page-style';
import type { OpenLink } from './upload';

type Html = ReturnType<typeof html>;

const script = `(${runUploadPage})()`;
const sourceOf = (text: string): string => `'sha256-${hash('sha256', text, 'base64')}'`;

const pageHeaders = new Map([
  [
    'content-security-policy',
    `default-src 'none'; script-src ${sourceOf(script)}; style-src ${sourceOf(style)}; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  ],
  // The address is the secret.
  ['referrer-policy', 'no-referrer'],
  ['x-robots-tag', 'noindex'],
]);

const otherLanguage = {
  en: html`<a href="?lang=zh" lang="zh-CN">中文</a>`,
  zh: html`<a href="?lang=en" lang="en">English</a>`,
};

/** One document that loads nothing else, since the partner listener serves no assets. */
function sendPage(exchange: Exchange, status: number, { locale }: Words, title: string, content: Html): void {
  const page = html`<!doctype html>
<html lang="${locale === 'zh' ? 'zh-CN' : locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${raw(style)}</style>
</head>
<body>
<main>
<header><h1>${title}</h1>${otherLanguage[locale]}</header>
${content}
</main>
</body>
</html>
`;
  exchange.response.setHeaders(pageHeaders);
  sendText(exchange, status, 'text/html; charset=utf-8', String(page));
}

export function sendClosedPage(exchange: Exchange, words: Words): void {
  sendPage(exchange, 404, words, words.t('uploadPage.closed'), html`<p>${words.t('errors.link-closed')}</p>`);
}

export async function sendUploadPage(exchange: Exchange, words: Words, { link, inbox }: OpenLink): Promise<void> {
  const texts = catalogues[words.locale].uploadPage;
  const names = html`<div><dt>${texts.names}</dt><dd>${inbox.fileMask}</dd></div>`;
  const content = html`<div id="drop" data-texts="${JSON.stringify(texts)}">
<p>${texts.drop}</p>
<label class="choose">${texts.choose}<input id="files" type="file" multiple></label>
</div>
<noscript><p class="refusal">${texts.noScript}</p></noscript>
<dl class="limits">
${inbox.fileMask === '*' ? '' : names}
<div><dt>${texts.largest}</dt><dd>${bytesText(await sizeLimitOf(exchange.services.store, inbox))}</dd></div>
<div><dt>${texts.expires}</dt><dd><time id="expiry" datetime="${iso(link.expiresAt)}">${words.time(link.expiresAt)}</time></dd></div>
</dl>
<header><p id="summary" role="status"></p><button id="save" type="button" hidden>${texts.save}</button></header>
<ol id="uploads"></ol>
<details><summary>${texts.fromScript}</summary><pre id="command">curl --fail-with-body -T FILE URL/</pre></details>
<script>${raw(script)}</script>`;
  sendPage(exchange, 200, words, texts.title, content);
}

import { withoutQuery } from '@/db/store/errors';
import { type Words, wordsFor } from '@/lib/i18n/words';
import { uploadLinkPrefix } from '@/lib/model/contract/upload-links';
import { Problem } from '@/lib/model/problem';
import { locales } from '@/lib/model/settings';
import { failureOf } from '@/lib/operations/failure';
import { headersOf, localeAndTimeZoneOf } from '../callers';
import type { Exchange } from '../exchange';
import { queryOf } from '../query';
import { sendFailure } from '../respond';
import { decoded } from '../router';
import { sendClosedPage, sendUploadPage } from './page';
import { answerCheck, answerUpload, linkClosed, openLink } from './upload';

/** The secret, the punctuation that a mail program may have taken for part of the link, and the file's name. */
const linkParts = /^([^/]*?)(?:[.,;)]|%20|%3E|%E3%80%82){0,3}(?:\/+(.*))?$/;

/** Refusals that speak only of the request. Any other could tell a stranger about ports, disks or the database. */
const sendersFault = /^(link-|inbox-|body-|invalid-input$|upload-broken$|url-encoding$|method-not-allowed$)/;

export function isUploadLinkPath(path: string): boolean {
  return path.startsWith(uploadLinkPrefix);
}

function wordsOf(exchange: Exchange): Words {
  const chosen = new URLSearchParams(exchange.queryText).get('lang');
  const { locale } = localeAndTimeZoneOf(headersOf(exchange.request));
  return wordsFor(locales.find((known) => known === chosen) ?? locale, 'UTC');
}

async function answer(exchange: Exchange): Promise<void> {
  const { request, response, path, services } = exchange;
  const { method = 'GET' } = request;
  const [, secret = '', name = ''] = linkParts.exec(path.slice(uploadLinkPrefix.length)) ?? [];
  const open = await openLink(services.store, secret);
  const isRead = (method === 'GET' || method === 'HEAD') && name === '';
  if (isRead && !queryOf(exchange).has('name'))
    return open ? sendUploadPage(exchange, wordsOf(exchange), open) : sendClosedPage(exchange, wordsOf(exchange));
  if (!open) throw linkClosed();
  if (isRead) return answerCheck(exchange, open);
  if (method !== 'PUT') {
    const allowed = name === '' ? 'GET, HEAD' : 'PUT';
    response.setHeader('allow', allowed);
    throw new Problem('invalid', 'method-not-allowed', { method, allowed });
  }
  if (name === '') throw new Problem('invalid', 'link-needs-name');
  return answerUpload(exchange, open, decoded(name));
}

/** The page of an upload link, and the files that are put to it. */
export async function answerUploadLink(exchange: Exchange): Promise<void> {
  await answer(exchange).catch((thrown) => {
    const error = withoutQuery(thrown);
    const isKnown = error instanceof Problem;
    if (!isKnown) exchange.services.onFault(error);
    const kind = isKnown && error.kind === 'storage-full' ? error.kind : 'unavailable';
    const problem = isKnown && sendersFault.test(error.code) ? error : new Problem(kind, 'link-unavailable');
    sendFailure(exchange, failureOf(problem, wordsOf(exchange)));
  });
}

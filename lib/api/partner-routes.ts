import { answerAs2, isAs2Path } from './as2';
import type { Exchange } from './exchange';
import { sendText } from './respond';
import { answerUploadLink, isUploadLinkPath } from './upload-links';

type PartnerRoute = { serves(path: string): boolean; answer(exchange: Exchange): Promise<void> };

/** What partners call without a login. Both listeners serve these, and the partner listener serves nothing else. */
const partnerRoutes: PartnerRoute[] = [
  { serves: isAs2Path, answer: answerAs2 },
  { serves: isUploadLinkPath, answer: answerUploadLink },
];

export function partnerHandlerFor(path: string): PartnerRoute['answer'] | undefined {
  return partnerRoutes.find(({ serves }) => serves(path))?.answer;
}

/** The same for every path, so that a stranger learns nothing of what runs here. */
export async function answerUnknownPath(exchange: Exchange): Promise<void> {
  exchange.response.setHeader('connection', 'close');
  sendText(exchange, 404, 'text/plain; charset=utf-8', 'Not found.\n');
}

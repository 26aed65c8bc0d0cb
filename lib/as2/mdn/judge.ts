import type { Cause } from '@/lib/model/cause';
import type { MdnSummary } from '@/lib/model/contract/as2';
import { micText } from '../mic';
import type { ReadMdn } from './read';

type Expectation = {
  mics: string[];
  wantsSignature: boolean;
  /** An earlier receipt had another MIC, so "we have it already" confirms nothing. */
  hadWrongMic: boolean;
};

/** `cause` is null if the file is delivered. */
export type Judgement = { summary: MdnSummary; cause: Cause | null; mayHaveLanded: boolean };

/** Errors that any other file would meet too. Products invent their own words, so these match loosely. */
const portErrors: [RegExp, Cause['reason']][] = [
  [/decrypt/i, 'as2-decryption'],
  [/authenticat|certificate/i, 'as2-signature'],
  [/insufficient|unsupported (?:format|mic)/i, 'as2-security'],
  [/trading|(?:unknown|invalid).(?:partner|sender|recipient|receiver)|sender-equals|as2-(?:from|to)/i, 'as2-names'],
];

function causeOfError(error: string, text: string): Cause {
  const reason = portErrors.find(([pattern]) => pattern.test(error))?.[1];
  const detail = `${error}\n${text}`.trim();
  return reason ? { code: 'receipt-rejected', reason, detail } : { code: 'receipt-refused', detail };
}

const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** Whether a receipt that names our message shows it to be delivered. */
export function judgeMdn(mdn: ReadMdn, { mics, wantsSignature, hadWrongMic }: Expectation): Judgement {
  const mic = mdn.mic ? micText(mdn.mic) : null;
  const [disposition, text] = [printable(mdn.disposition), printable(mdn.text)];
  const judged = (result: MdnSummary['result'], cause: Cause | null = null): Judgement => ({
    summary: { result, isSigned: mdn.signer !== undefined, disposition, text, mic },
    cause,
    // Some products answer a repeat with an error. A new message would then deliver the file twice.
    mayHaveLanded: !mdn.error || /duplicate|already/i.test(`${mdn.error} ${text}`),
  });
  const isVerified = !wantsSignature || mdn.signer !== undefined;
  // A partner that does not know us cannot sign its refusal, and its words are still the best advice.
  if (mdn.error) return judged(isVerified ? 'refused' : 'unverified', causeOfError(printable(mdn.error), text));
  if (!isVerified)
    return judged('unverified', {
      code: 'receipt-invalid',
      reason: mdn.isSigned ? 'as2-other-signer' : 'as2-unsigned',
    });
  if (mic && mics.includes(mic)) return judged('confirmed');
  if (!mic && !hadWrongMic && /duplicate/i.test(mdn.warning ?? '')) return judged('duplicate');
  return judged('wrong-mic', { code: 'receipt-mismatch', detail: `${mic ?? '-'} ≠ ${mics[0]}` });
}

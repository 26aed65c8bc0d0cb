import { formEncoded } from './http/encoding';

const mask = '***';
const keptTokens = 4;

/** Takes secrets out of a partner's text, also where it echoes them as part of a URL, of JSON or of markup. */
export class Redactor {
  #forms: string[] = [];
  #tokens: string[] = [];

  constructor(private readonly secrets: string[]) {
    this.#gatherForms();
  }

  /** Only the newest are kept, since a session may go through any number. */
  addToken(token: string): void {
    this.#tokens = [token, ...this.#tokens].slice(0, keptTokens);
    this.#gatherForms();
  }

  /** `isCut` says that the text ends early, perhaps in the middle of a secret. */
  clean(text: string, isCut = false): string {
    let cleaned = text;
    for (const form of this.#forms) cleaned = cleaned.replaceAll(form, mask);
    if (isCut)
      cleaned = cleaned.slice(0, cleaned.length - Math.max(0, ...this.#forms.map((form) => overlap(cleaned, form))));
    return cleaned.replace(/[^\P{Cc}\n\t]/gu, '').trim();
  }

  #gatherForms(): void {
    const forms = new Set([...this.secrets, ...this.#tokens].filter(Boolean).flatMap(formsOf));
    // Longest first, so that a secret inside another leaves nothing of it.
    this.#forms = [...forms].sort((a, b) => b.length - a.length);
  }
}

function formsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    Buffer.from(secret).toString('latin1'),
    encodeURIComponent(Buffer.from(secret).toString()),
    formEncoded(secret),
    json,
    json.replaceAll('/', '\\/'),
    secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
  ];
}

/** How much of the start of `secret` the text ends with. */
function overlap(text: string, secret: string): number {
  let length = Math.min(text.length, secret.length);
  while (length > 0 && !text.endsWith(secret.slice(0, length))) length--;
  return length;
}

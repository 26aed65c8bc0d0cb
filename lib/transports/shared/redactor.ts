const mask = '***';

/** Takes secrets out of a partner's text, also where it echoes them as part of a URL, of JSON or of markup. */
export class Redactor {
  #forms: string[] = [];

  constructor(secrets: string[]) {
    for (const secret of secrets) this.add(secret);
  }

  add(secret: string): void {
    if (secret === '') return;
    const json = JSON.stringify(secret).slice(1, -1);
    const forms = [
      secret,
      Buffer.from(secret).toString('latin1'),
      encodeURIComponent(Buffer.from(secret).toString()),
      new URLSearchParams([['', secret]]).toString().slice(1),
      json,
      json.replaceAll('/', '\\/'),
      secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
    ];
    // Longest first, so that a secret inside another leaves nothing of it.
    this.#forms = [...new Set([...this.#forms, ...forms])].sort((a, b) => b.length - a.length);
  }

  /** `isCut` says that the text ends early, perhaps in the middle of a secret. */
  clean(text: string, isCut = false): string {
    let cleaned = text;
    for (const form of this.#forms) cleaned = cleaned.replaceAll(form, mask);
    if (isCut)
      cleaned = cleaned.slice(0, cleaned.length - Math.max(0, ...this.#forms.map((form) => overlap(cleaned, form))));
    return cleaned.replace(/[^\P{Cc}\n\t]/gu, '').trim();
  }
}

/** How much of the start of `secret` the text ends with. */
function overlap(text: string, secret: string): number {
  let length = Math.min(text.length, secret.length);
  while (length > 0 && !text.endsWith(secret.slice(0, length))) length--;
  return length;
}

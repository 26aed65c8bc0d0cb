import type { Phrase, Values } from '@/lib/model/problem';

type Code = `ssh-key-${'public' | 'unreadable' | 'type' | 'costly'}` | `ssh-passphrase-${'needed' | 'wrong'}`;

/** Why a private key cannot be used. It never quotes the key. */
export class KeyProblem extends Error {
  readonly field: 'privateKey' | 'passphrase';
  readonly phrase: Phrase;

  constructor(code: Code, values?: Values) {
    super(code);
    this.field = code.startsWith('ssh-passphrase') ? 'passphrase' : 'privateKey';
    this.phrase = { code, ...(values && { values }) };
  }
}

import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { RestClient } from '../support/rest-client';
import type { Chance } from './chance';
import { sendingPortIds } from './partners';
import type { TestFile, TestFiles } from './test-files';

type Upload = { file: TestFile; bytes: Buffer };

const clients = 6;

/** Clients that upload until the server dies. Some then give their file up, and the others repeat it with its key. */
export class Uploader {
  cutOff = 0;
  readonly #toRepeat: Upload[] = [];

  constructor(
    private readonly api: RestClient,
    private readonly files: TestFiles,
    private readonly chance: Chance,
  ) {}

  async untilServerDies(): Promise<void> {
    const client = async (): Promise<void> => {
      while (await this.#upload(this.#toRepeat.pop() ?? this.#next())) await delay(this.chance.between(0, 100));
    };
    await Promise.all(Array.from({ length: clients }, client));
  }

  async repeatTheRest(): Promise<void> {
    for (const upload of this.#toRepeat.splice(0)) assert(await this.#upload(upload), 'The last upload broke off');
  }

  #next(): Upload {
    return this.files.make('upload', sendingPortIds[this.chance.between(0, sendingPortIds.length)], false);
  }

  async #upload(upload: Upload): Promise<boolean> {
    const { name, portId, sha256 } = upload.file;
    const answer = await this.api
      .send('POST', `/ports/${portId}/files?name=${name}`, upload.bytes, { 'idempotency-key': name })
      .catch(() => null);
    if (!answer) {
      this.cutOff++;
      if (!this.chance.oneIn(3)) this.#toRepeat.push(upload);
      return false;
    }
    assert.equal(answer.body.sha256, sha256, `The upload of ${name} was answered with ${answer.bytes}`);
    upload.file.isOwed = true;
    return true;
  }
}

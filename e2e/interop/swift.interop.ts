import { afterAll, beforeAll } from 'vitest';
import { type Swift, startSwift } from '../servers/swift';
import { describeStore } from './s3-suite';

let swift: Swift;
beforeAll(async () => {
  swift = await startSwift();
});
afterAll(() => swift?.stop());

describeStore('OpenStack Swift’s S3 interface', () => swift);

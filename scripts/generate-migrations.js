// Writes the next migration for each dialect from the one schema. Usage: npm run db:generate -- NAME
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [name = 'change'] = process.argv.slice(2);
const scratch = mkdtempSync('db/.generate-');

try {
  for (const [folder, dialect] of Object.entries({ sqlite: 'sqlite', postgres: 'postgresql' })) {
    // drizzle-kit finds tables among a file's exports.
    const schema = join(scratch, `${folder}.cjs`);
    writeFileSync(
      schema,
      `module.exports = require('../schema/tables').defineTables(require('../schema/columns').${folder}Columns);`,
    );
    const flags = { dialect, schema, name, out: `db/migrations/${folder}`, casing: 'snake_case' };
    execFileSync(
      'npx',
      ['drizzle-kit', 'generate', ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`)],
      { stdio: 'inherit' },
    );
  }
} finally {
  rmSync(scratch, { recursive: true });
}

// npm runs this before it packs, when it installs from a git URL, and after every install in the checkout.
// The last needs no build: it alone is an install that was started inside the checkout.
import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { root, step } from './project.js';

const isStartedInside = (realpathSync(process.env.INIT_CWD ?? '.') + sep).startsWith(root + sep);
if (!isStartedInside || ['pack', 'publish'].includes(process.env.npm_command)) step(['scripts/set-up.js']);

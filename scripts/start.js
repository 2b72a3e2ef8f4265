// `npm start [-- REPO…]`: serves with this project's own .env, from the folder in which npm was run.
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const settings = join(import.meta.dirname, '..', '.env');
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'serve', ...(existsSync(settings) ? ['--settings', settings] : []));
await import('../bin/aftershock.js');

// Records today's routes, fields, flags, settings and exports as released. From then on the tests allow only additions.
import { writeFileSync } from 'node:fs';
import { currentNames, RELEASED_NAMES } from '../test/release/names.js';
import { currentDocument, RELEASED } from '../test/server/openapi-document.js';

writeFileSync(RELEASED, `${JSON.stringify(await currentDocument(), null, 1)}\n`);
writeFileSync(RELEASED_NAMES, `${(await currentNames()).join('\n')}\n`);

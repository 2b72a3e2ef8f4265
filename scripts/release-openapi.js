// Records today's OpenAPI document as the released one. From then on the tests allow additions to it, and nothing else.
import { writeFileSync } from 'node:fs';
import { currentDocument, RELEASED } from '../test/server/openapi-document.js';

writeFileSync(RELEASED, `${JSON.stringify(await currentDocument(), null, 1)}\n`);

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a model beside its code, with one line for each tree and for each signal's weights. */
export function writeWeights(folder, model) {
  const text = (value, indent) => {
    const isFlat =
      typeof value !== 'object' || (indent !== '' && Object.values(value).some((part) => typeof part !== 'object'));
    if (isFlat) return JSON.stringify(value);
    const label = (key) => (Array.isArray(value) ? '' : `"${key}": `);
    const lines = Object.entries(value).map(([key, part]) => `${indent}  ${label(key)}${text(part, `${indent}  `)}`);
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    return `${open}\n${lines.join(',\n')}\n${indent}${close}`;
  };
  const target = join(import.meta.dirname, '../src/impact', folder, 'weights.json');
  writeFileSync(target, `${text(model, '')}\n`);
  console.error(`Wrote ${target}`);
}

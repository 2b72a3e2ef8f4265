import { readFileSync } from 'node:fs';

const read = (name: string) => readFileSync(new URL(`../../prompts/${name}.md`, import.meta.url), 'utf8').trim();

const TEMPLATES = { system: read('system'), question: read('question'), finalize: read('finalize') };

/** The text of `prompts/NAME.md` with its `{{slots}}` filled. One pass, so a value is never read as a template. */
export function prompt(name: keyof typeof TEMPLATES, slots: Record<string, string | number> = {}): string {
  return TEMPLATES[name].replaceAll(/\{\{(\w+)\}\}/g, (_, slot: string) => {
    if (!(slot in slots)) throw new Error(`prompts/${name}.md has a slot {{${slot}}} that nothing fills.`);
    return String(slots[slot]);
  });
}

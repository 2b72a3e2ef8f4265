import { componentLanguage } from '../typescript/component.ts';
import { endOfBlock, type MarkupScope } from '../typescript/markup.ts';

const EACH = /\{#each\s([^{}]+?)\sas\s((?:[^{}(]|\{[^{}]*\})+)/g;
const SNIPPET = /\{#snippet\s+[\w$]+\(([^()]*)\)/g;
/** These are taken to hold to the end of the file. */
const OTHER = /\{(?:@const|:then|:catch|#await\s[^{}]*\sthen)\s+([\w$]+|\{[^{}]*\})|\slet:(\w+)/g;

const scopes = (markup: string): MarkupScope[] => [
  ...[...markup.matchAll(EACH)].map(({ 1: over, 2: names = '', index: start }) => ({
    start,
    end: endOfBlock(markup, start, /\{(?:#|(\/))each\b/g),
    names,
    over,
  })),
  ...[...markup.matchAll(SNIPPET)].map(({ 1: names = '', index: start }) => ({
    start,
    end: endOfBlock(markup, start, /\{(?:#|(\/))snippet\b/g),
    names: names.replace(/:\s*[A-Z]\w*/g, ''),
  })),
  ...[...markup.matchAll(OTHER)].map(({ 1: declared, 2: lent, index: start }) => ({
    start,
    end: markup.length,
    names: declared ?? lent ?? '',
  })),
];

export const svelte = componentLanguage('svelte', {
  // Code stands between braces, and in the names of actions, transitions and bindings.
  expressions:
    /\{(?:#snippet\s+[\w$]+|[#:/@]\w+)?((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|\s(?:use|transition|in|out|animate|bind(?=:\w+[\s/>])):(\w+)/g,
  scopes,
  builtins: '$state $derived $effect $props $bindable $inspect $host $$props $$restProps $$slots',
});

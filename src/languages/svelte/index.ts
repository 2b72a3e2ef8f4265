import { componentLanguage } from '../typescript/component.ts';

/** Code stands between braces, and in the names of actions and transitions. */
export const svelte = componentLanguage(
  'svelte',
  /\{((?:[^{}]|\{[^{}]*\})*)\}|\s(?:use|transition|in|out|animate):(\w+)/g,
);

import { componentLanguage } from '../typescript/component.ts';

/** Code stands between double braces, and in the values of directives. */
export const vue = componentLanguage('vue', /\{\{([^]*?)\}\}|\s(?:v-|[:@])[\w:.[\]-]+="([^"]*)"/g);

import { componentLanguage } from '../typescript/component.ts';
import { endOfBlock, type MarkupScope } from '../typescript/markup.ts';

const OPENING_TAG = /<([\w.-]+)(?:"[^"]*"|'[^']*'|[^<>"'])*>/g;
const BINDING = /\sv-for="([^"]+?)\s(?:in|of)\s([^"]*)"|\s(?:v-slot|#|slot-scope)[^\s=<>"]*="([^"]*)"/g;

function scopes(markup: string): MarkupScope[] {
  return [...markup.matchAll(OPENING_TAG)].flatMap(({ 0: tag, 1: name = '', index: start }) =>
    [...tag.matchAll(BINDING)].map(({ 1: item, 2: over, 3: slot }) => {
      const edges = new RegExp(`<(/)?${name}(?![\\w.-])(?:"[^"]*"|[^<>"])*(?<!/)>`, 'g');
      const isEmpty = tag.endsWith('/>') || /^(?:img|input|br|hr|source|col)$/.test(name);
      return {
        start,
        end: isEmpty ? start + tag.length : endOfBlock(markup, start, edges),
        names: item ?? slot ?? '',
        over,
      };
    }),
  );
}

export const vue = componentLanguage('vue', {
  // Code stands between double braces, and in the values of directives.
  expressions: /\{\{([^]*?)\}\}|\s(?:v-(?!slot)|[:@])[\w:.[\]-]+="([^"]*)"/g,
  scopes,
  builtins: `defineProps defineEmits defineExpose defineModel defineOptions defineSlots withDefaults $attrs $emit $event
    $props $refs $slots Component KeepAlive Suspense Teleport Transition TransitionGroup`,
});

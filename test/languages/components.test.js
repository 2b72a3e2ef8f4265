import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const KILN = {
  'kiln.ts': `
    export class Kiln { fire() {} }
    export const kilns: Kiln[] = []
    export function label() {}
    export function item() {}`,
};

testUses(
  'Vue markup uses the components and names that its script imports',
  {
    ...KILN,
    'KilnDoor.vue': '<template><p /></template>',
    'Shop.vue': `
    <script setup lang="ts">
    import KilnDoor from './KilnDoor.vue'
    import { label, item } from './kiln'
    </script>
    <template>
      <!-- {{ item() }} -->
      <kiln-door :title="\`item \${label()}\`" :style="{ item: 'item' }">item</kiln-door>
    </template>
    <style>.a { item: 1 }</style>`,
  },
  {
    'KilnDoor.vue#<module>': ['Shop.vue#<module> renders'],
    'kiln.ts#label': ['Shop.vue#<module>'],
    'kiln.ts#item': [],
  },
);

test('a use in markup keeps its line, and a loop variable shadows only inside its element', async () => {
  const { uses } = await resolved({
    ...KILN,
    'Shop.vue': `
      <template>
        <div v-for="(item, at) in kilns" :key="at">
          <div />
          <div @click="item.fire()"></div>
          {{ item }}
        </div>
        {{ item() }}
        <Row #cell="{ item }">{{ item() }}</Row>
      </template>
      <script setup>
      import { kilns, item } from './kiln'
      </script>`,
  });
  const linesOf = (name) => uses.filter(({ to }) => to === `kiln.ts#${name}`).map(({ line }) => line);
  assert.deepEqual([linesOf('Kiln.fire'), linesOf('item')], [[4], [7]]);
});

for (const [style, open, close] of [
  ['an object', '{', '}'],
  ['defineComponent', 'defineComponent({', '})'],
]) {
  testUses(
    `the methods and computed values of ${style} are seen by each other and by the markup`,
    {
      'Shop.vue': `
      <template><button @click="sell()">{{ total }}</button></template>
      <script>
      export default ${open}
        mounted() { this.sell() },
        computed: { total() { return this.count() } },
        methods: { sell() {}, count() {} },
      ${close}
      </script>`,
      'App.vue': `<script setup>import Shop from './Shop.vue'</script><template><Shop /></template>`,
    },
    {
      'Shop.vue#default.sell': ['Shop.vue#<module>', 'Shop.vue#default.mounted'],
      'Shop.vue#default.total': ['Shop.vue#<module> references'],
      'Shop.vue#default.count': ['Shop.vue#default.total'],
      'Shop.vue#default': ['App.vue#<module> renders'],
    },
  );
}

const UNIMPORTED = {
  'app/composables/heat.ts': 'export function useHeat() {}',
  'app/components/kiln/Door.vue': '<template><p /></template>',
  'app/components/kiln/KilnLid.client.vue': '<template><p /></template>',
  'app/pages/index.vue': '<script setup>useHeat()</script><template><KilnDoor /><LazyKilnLid /></template>',
  'package.json': '{}',
};

testUses(
  'Nuxt imports composables and components unasked',
  { ...UNIMPORTED, 'nuxt.config.ts': 'export default {}' },
  {
    'app/composables/heat.ts#useHeat': ['app/pages/index.vue#<module>'],
    'app/components/kiln/Door.vue#<module>': ['app/pages/index.vue#<module> renders'],
    'app/components/kiln/KilnLid.client.vue#<module>': ['app/pages/index.vue#<module> renders'],
  },
);

testUses('without such a tool, a name that is not imported stays unresolved', UNIMPORTED, {
  'app/composables/heat.ts#useHeat': [],
  '?useHeat': ['app/pages/index.vue#<module>'],
});

testUses(
  'Svelte markup uses components, actions, stores and the elements of a loop',
  {
    'package.json': '{}',
    'src/lib/index.ts': `${KILN['kiln.ts']}\n    export const heat = writable(0)\n    export function tip() {}`,
    'src/lib/Door.svelte': '<p>door</p>',
    'src/lib/state.svelte.ts': 'export function tick() {}',
    'src/Shop.svelte': `
    <script lang="ts">
      import Door from '$lib/Door.svelte'
      import { tick } from '$lib/state.svelte.js'
      import { Kiln, kilns, item, heat, tip, label } from '$lib'
      let main = $state(new Kiln())
      function light() { main.fire(); tick() }
    </script>
    <p use:tip>{$heat}</p>
    {#each kilns as item (item)}
      <Door onclick={() => item.fire()} onhover={(label) => label()} />
    {/each}`,
  },
  {
    'src/lib/Door.svelte#<module>': ['src/Shop.svelte#<module> renders'],
    'src/lib/index.ts#heat': ['src/Shop.svelte#<module> reads'],
    'src/lib/index.ts#tip': ['src/Shop.svelte#<module> references'],
    'src/lib/index.ts#Kiln.fire': ['src/Shop.svelte#<module>', 'src/Shop.svelte#light'],
    'src/lib/state.svelte.ts#tick': ['src/Shop.svelte#light'],
    'src/lib/index.ts#item': [],
    'src/lib/index.ts#label': [],
  },
);

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const KILN = {
  'kiln.ts': `
    export class Kiln { fire() {} }
    export class Gun { fire() {} }`,
};

/** Each function of `text` whose name starts with `by` must reach `Kiln.fire`, and nothing else may. */
function testReceivers(title, text, path = 'a.ts') {
  const users = [...text.matchAll(/(?:function|const) (by\w+)/g)].map(([, name]) => `${path}#${name}`);
  const files = { ...KILN, [path]: `\n    import { Kiln, Gun } from './kiln'${text}` };
  testUses(title, files, { 'kiln.ts#Kiln.fire': users, 'kiln.ts#Gun.fire': [], '?fire': [] });
}

testUses(
  'each kind of use has its relation',
  {
    'a.tsx': `
    const LIMIT = 900
    enum Cone { Low, High }
    function logged(target: unknown) {}
    function cool() {}
    function Door() { return <div /> }
    function div() {}
    class Kiln { constructor() {} get heat() { return LIMIT } }
    class Gas extends Kiln { @logged light() {} }
    function fire(spare: Kiln) { setTimeout(cool, new Kiln().heat + Cone.High); return <Door></Door> }`,
  },
  {
    'a.tsx#LIMIT': ['a.tsx#Kiln.heat reads'],
    'a.tsx#Cone.High': ['a.tsx#fire reads'],
    'a.tsx#logged': ['a.tsx#Gas.light decorates'],
    'a.tsx#cool': ['a.tsx#fire references'],
    'a.tsx#Door': ['a.tsx#fire renders'],
    'a.tsx#div': [],
    'a.tsx#Kiln': ['a.tsx#Gas inherits', 'a.tsx#fire annotates', 'a.tsx#fire constructs'],
    'a.tsx#Kiln.constructor': ['a.tsx#fire'],
    'a.tsx#Kiln.heat': ['a.tsx#fire reads'],
  },
);

testUses(
  'parameters, patterns and blocks shadow, and declarations are hoisted',
  {
    'a.js': `
    function parameter(glaze) { glaze() }
    function pattern({ jobs: [glaze] }) { glaze() }
    function caught() { try {} catch (glaze) { glaze() } }
    function loop(jobs) { for (const glaze of jobs) glaze() }
    function hoistedVar(job) { if (job) { var glaze = job } glaze() }
    function afterBlock() { { const glaze = 1 } glaze() }
    function inner() { glaze(); function glaze() {} }
    const callback = () => [].map(() => glaze())
    function glaze() {}`,
  },
  { 'a.js#glaze': ['a.js#afterBlock', 'a.js#callback'], 'a.js#inner.glaze': ['a.js#inner'] },
);

testUses(
  'builtins and outside packages are linked to no namesake',
  {
    'store.ts': 'export function fetch() {}\nexport function join() {}\nexport class Shelf { get() {} trim() {} }',
    'a.ts': `
    import path from 'node:path'
    import { join } from 'lodash'
    export function save(all: Map<string, string>) { fetch('u'); join(); path.join(); all.get('a').trim() }`,
  },
  {
    'store.ts#fetch': [],
    'store.ts#join': [],
    'store.ts#Shelf.get': [],
    '?get': [],
    '?join': [],
    '?trim': [],
    '?fetch': [],
  },
);

testUses(
  'a member of an unknown receiver is kept by name',
  {
    ...KILN,
    'a.ts': `
    import { Kiln } from './kiln'
    import { wrap, make, type Box } from 'outer'
    function untyped(kiln: any) { kiln.fire() }
    function loaded(name: string) { require(name).fire() }
    async function imported(name: string) { (await import(name)).fire() }
    function handedBack() { wrap(new Kiln()).fire() }
    function ofType() { make<Kiln>().fire() }
    function boxed(box: Box<Kiln>) { box.content.fire() }
    function picked<T extends { a: Kiln }>(one: T[keyof T]) { one.fire() }`,
  },
  {
    'kiln.ts#Gun.fire': [],
    '?fire': ['untyped', 'loaded', 'imported', 'handedBack', 'ofType', 'boxed', 'picked'].map((name) => `a.ts#${name}`),
  },
);

testReceivers(
  'a receiver is typed by its annotation',
  `
    type Maybe<T> = T | undefined
    interface Shop { main: Kiln; spare?: Gun }
    const shared = new Kiln()
    declare function make(): Promise<Kiln>
    function byPlain(k: Kiln) { k.fire() }
    function byAlias(k: Maybe<Kiln>) { k?.fire() }
    function byBound<T extends Kiln>(k: T) { k.fire() }
    function byWrapper(k: Readonly<Kiln> & { tag: 1 }) { k.fire() }
    type Plain<in out T> = { [K in keyof T]: T[K] }
    function byMappedKeys(shop: Plain<Shop>) { shop.main.fire() }
    function byLookup(k: Shop['main']) { k.fire() }
    function byTypeof(k: typeof shared) { k.fire() }
    function byResultType(k: Awaited<ReturnType<typeof make>>) { k.fire() }
    function byPattern({ main }: Shop) { main.fire() }
    function byInline(options: { k: Kiln }) { options.k!.fire() }
    function byCast(k: unknown) { (k as Kiln).fire() }
    function byOldCast(k: unknown) { (<Kiln>k).fire() }
    function byThis(this: Kiln) { this.fire() }
    function byClass(Made: typeof Kiln) { new Made().fire() }
    function byConstructorType(Made: new () => Kiln) { new Made().fire() }`,
);

testReceivers(
  'a receiver is typed by construction, result, field and chain',
  `
    class Shop {
      made = new Kiln()
      #hidden = new Kiln()
      constructor(readonly given: Kiln) {}
      static open() { return new this(new Kiln()) }
      static peek(other) { return other.#hidden }
      tidy(): this { return this }
      get main() { return this.made }
    }
    class Branch extends Shop { local() { return new Kiln() } }
    const make = async () => new Kiln()
    const tools = { kiln: new Kiln(), gun: new Gun() }
    function same<T>(x: T): T { return x }
    function run<T>(job: () => T): T { return job() }
    function build<T>(Made: new () => T): T { return new Made() }
    function useShop() { return { kiln: new Kiln(), gun: new Gun() } }
    function byField(shop: Shop) { shop.made.fire() }
    function byParameterProperty(shop: Shop) { shop.given.fire() }
    function byPrivate() { Shop.peek(0).fire() }
    function byChain() { Shop.open().tidy().main.fire() }
    function bySubtype(branch: Branch) { branch.tidy().local().fire() }
    async function byAwait() { (await make()).fire() }
    function byThen() { make().then((k) => k.fire()) }
    async function byAll() { const [k] = await Promise.all([make()]); k.fire() }
    function byObject() { tools.kiln.fire() }
    function byInference() { same(new Kiln()).fire() }
    function byCallback() { run(() => new Kiln()).fire() }
    function byClassArgument() { build(Kiln).fire() }
    function byReturnedObject() { const { kiln } = useShop(); kiln.fire() }
    function byLateAssignment() { let k; k = new Kiln(); k.fire() }
    function byDefault(k: Kiln | undefined) { (k ?? new Kiln()).fire() }`,
);

testReceivers(
  'a receiver is typed by its container or by the place of its callback',
  `
    type Handler = (gun: Gun, k: Kiln) => void
    class Rack<T> { top!: T; each(visit: (item: T) => void) {} }
    declare function on(options: { handle: Handler }): void
    function byLoop(all: Kiln[]) { for (const k of all) k.fire() }
    function byIndex(all: Record<string, Kiln>) { all['a' + 1].fire() }
    function byRecordMember(all: Record<string, Kiln>) { all.main.fire() }
    function byMapped(all: { [K in 'a']: Kiln }) { all.a.fire() }
    function byGet(all: Map<Gun, Kiln>) { all.get(new Gun())?.fire() }
    function byPairs(all: Map<Gun, Kiln>) { for (const [gun, k] of all) k.fire() }
    function byValues(all: Record<string, Kiln>) { Object.values(all).forEach((k) => k.fire()) }
    function byTuple([gun, k]: [Gun, Kiln]) { k.fire() }
    function byMethods(all: Gun[]) { all.map(() => new Kiln()).filter(Boolean).forEach((k) => k.fire()) }
    function byGeneric(rack: Rack<Kiln>) { rack.top.fire() }
    function byVisitor(rack: Rack<Kiln>) { rack.each((k) => k.fire()) }
    function byOption() { on({ handle: (gun, k) => k.fire() }) }
    const byDeclaredType: Handler = (gun, k) => k.fire()`,
);

testReceivers(
  'a receiver is typed through the hooks and stores of frameworks',
  `
    import { createContext, useContext, useMemo, useRef, useState } from 'react'
    import { computed, inject, ref } from 'vue'
    import { defineStore } from 'pinia'
    const Shared = createContext<Kiln | null>(null)
    const useShop = defineStore('shop', () => ({ kiln: new Kiln() }))
    function byContext() { useContext(Shared).fire() }
    function byMemo() { useMemo(() => new Kiln(), []).fire() }
    function byCurrent() { useRef<Kiln>(null).current.fire() }
    function byState() { const [k] = useState(() => new Kiln()); k.fire() }
    function byValue() { ref(new Kiln()).value.fire() }
    function byComputed() { computed(() => new Kiln()).value.fire() }
    function byInjection() { inject(Kiln).fire() }
    function byStore() { useShop().kiln.fire() }`,
);

testUses(
  'members are inherited, overridden and implemented',
  {
    'a.ts': `
    interface Hot { fire(): void }
    abstract class Base implements Hot { constructor() {} fire() {} static make() {} }
    class Kiln extends Base { constructor() { super() } fire() { super.fire() } }
    const Vented = <T extends new () => object>(Parent: T) => class extends Parent { vent() {} }
    class Gas extends Vented(Kiln) { run() { this.vent(); this.fire() } }
    const torch: Hot = { fire() {} }
    function use(hot: Hot) { hot.fire(); Kiln.make() }`,
  },
  {
    'a.ts#Hot.fire': ['a.ts#use', 'a.ts#Base.fire overrides', 'a.ts#torch.fire overrides'],
    'a.ts#Base.fire': ['a.ts#Kiln.fire', 'a.ts#Kiln.fire overrides'],
    'a.ts#Base.constructor': ['a.ts#Kiln.constructor'],
    'a.ts#Base.make': ['a.ts#use'],
    'a.ts#Kiln': ['a.ts#Gas references', 'a.ts#Gas inherits', 'a.ts#use references'],
    'a.ts#Kiln.fire': ['a.ts#Gas.run'],
  },
);

testUses(
  'the keys of an object literal use the fields of the type that it must have',
  {
    'a.ts': `
    interface Options { heat: number; hours?: number; vent: { open: boolean } }
    interface Other { heat: number }
    function fire(options: Options) {}
    function argument(hours: number) { fire({ heat: 1, hours }) }
    function result(): Options { return { heat: 1 } }
    function declared() { const all: Options[] = [{ heat: 1 }] }
    function loose() { return { heat: 1 } }`,
  },
  {
    'a.ts#Options.heat': ['a.ts#argument reads', 'a.ts#result reads', 'a.ts#declared reads'],
    'a.ts#Options.hours': ['a.ts#argument reads'],
    'a.ts#Other.heat': [],
  },
);

testUses(
  'prototypes, namespaces and objects hold members',
  {
    'a.js': `
    function Kiln() { this.door = new Door() }
    Kiln.prototype.fire = function () { this.cool(); this.door.shut() }
    Kiln.prototype.cool = function () {}
    function Door() {}
    Door.prototype = { shut() {} }
    Object.assign(Door.prototype, { open() { this.shut() } })
    Object.defineProperties(Kiln.prototype, { heat: { get() { return this.cool() } } })
    const tools = { brush() {}, paint() { this.brush() } }
    function work() { new Kiln().fire(); tools.paint(); tools.brush.call(null); new Door().open() }`,
    'b.ts':
      'namespace Shop { export namespace Back { export function sweep() {} } }\nfunction work() { Shop.Back.sweep() }',
  },
  {
    'a.js#Kiln.fire': ['a.js#work'],
    'a.js#Kiln.cool': ['a.js#Kiln.fire', 'a.js#Kiln.heat'],
    'a.js#Door.shut': ['a.js#Kiln.fire', 'a.js#Door.open'],
    'a.js#Door.open': ['a.js#work'],
    'a.js#tools.brush': ['a.js#tools.paint', 'a.js#work references'],
    'b.ts#sweep': ['b.ts#work'],
  },
);

testUses(
  'a spy patches what it names',
  {
    ...KILN,
    'a.test.ts': `import { Kiln } from './kiln'\ntest('a', () => { vi.spyOn(Kiln.prototype, 'fire') })`,
  },
  { 'kiln.ts#Kiln.fire': ['a.test.ts#<module> patches'], 'kiln.ts#Gun.fire': [] },
);

test('a type alias that leads back to itself ends', async () => {
  const { doubtsOf } = await resolved({
    'a.ts': 'type Loop = typeof Loop\ntype A = B\ntype B = A\nLoop.fire()\nlet a: A\na.cool()',
  });
  assert.deepEqual([doubtsOf('fire'), doubtsOf('cool')], [['a.ts#<module>'], ['a.ts#<module>']]);
});

testReceivers(
  'in JavaScript, a receiver is typed by a JSDoc comment',
  `
    /** @typedef {import('./kiln').Kiln} Oven */
    /** @import { Kiln as Hot } from './kiln' */
    class Shop {
      constructor(main) {
        /** @type {?Kiln} */
        this.main = main
      }
    }
    /** @returns {Promise<Kiln>} */
    const make = () => load()
    /**
     * @param {Gun} gun
     * @param {Kiln | null} [k] - the one to light
     */
    export function byParameter(gun, k = null) { k.fire() }
    /** @param {Array<Oven>} all */
    const byTypedef = (all) => { for (const k of all) k.fire() }
    /** @param {Hot} k */
    function byImport(k) { k.fire() }
    /** @param {import('./kiln').Kiln} k */
    function byInline(k) { k.fire() }
    async function byResult() { (await make()).fire() }
    function byField() { new Shop().main.fire() }
    function byLocal() { /** @type {Kiln} */ const k = load(); k.fire() }`,
  'a.js',
);

testUses(
  'a JSDoc type that leads nowhere leaves its value unknown',
  {
    'a.js': '/** @param {Missing} k @param {{ a: 1 }} j */\nfunction a(k, j) { k.fire(); j.cool() }',
  },
  { '?fire': ['a.js#a'], '?cool': ['a.js#a'], '?Missing': [] },
);

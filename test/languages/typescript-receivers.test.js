import { testUses } from '../support/resolved.js';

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

testReceivers(
  'a check of a type decides which member each branch means',
  `
    function byFirst(k: Kiln | Gun) { if (k instanceof Kiln) k.fire() }
    function byElse(k: Kiln | Gun) { if (k instanceof Gun) {} else { k.fire() } }
    function byCondition(k: unknown) { return k instanceof Kiln ? k.fire() : 0 }`,
);

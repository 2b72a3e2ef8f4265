import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

testUses(
  'Kotlin uses Java classes, and their accessors as properties',
  {
    'Oven.java': `
    package bake;
    public class Oven {
      public Tray open() { return new Tray(); }
      public int getHeat() { return 1; }
      public void setHeat(int heat) {}
    }`,
    'Tray.java': 'package bake; public class Tray { public void fill(int n) {} public void fill(String s) {} }',
    'Cook.kt': `
    package cook
    import bake.Oven as Stove
    fun cook() = Stove().open().fill(1)
    fun read(stove: Stove?) = stove?.heat
    fun write(stove: Stove) {
      stove.heat = 3
    }
    class Grill : Stove() {
      override fun open() = super.open()
    }`,
  },
  {
    'Oven.java#Oven.open': ['Cook.kt#cook', 'Cook.kt#Grill.open', 'Cook.kt#Grill.open overrides'],
    'Tray.java#Tray.fill': ['Cook.kt#cook'],
    'Oven.java#Oven.getHeat': ['Cook.kt#read', 'Cook.kt#write'],
    'Oven.java#Oven.setHeat': ['Cook.kt#write'],
  },
);

testUses(
  'Java uses the functions, properties, objects and companions of Kotlin',
  {
    'Dough.kt': `
    package bake
    class Dough(var grams: Int) {
      val risen: Boolean get() = grams > 2
      companion object {
        fun mix(): Dough = Dough(1)
      }
    }
    object Pantry {
      fun stock() {}
    }
    fun knead() {}`,
    'Named.kt': '@file:JvmName("Tools")\npackage bake\nfun whisk() {}\n',
    'Baker.java': `
    package shop;
    import bake.Dough;
    import bake.DoughKt;
    import bake.Pantry;
    import bake.Tools;
    class Baker {
      void mix() { Dough.Companion.mix().getRisen(); }
      void weigh(Dough dough) { dough.setGrams(2); }
      void stock() { Pantry.INSTANCE.stock(); }
      void work() { DoughKt.knead(); }
      void beat() { Tools.whisk(); }
    }`,
  },
  {
    'Dough.kt#Dough.mix': ['Baker.java#Baker.mix'],
    'Dough.kt#Dough.risen': ['Baker.java#Baker.mix'],
    'Dough.kt#Dough.grams': ['Baker.java#Baker.weigh', 'Dough.kt#Dough.risen reads'],
    'Dough.kt#Pantry.stock': ['Baker.java#Baker.stock'],
    'Dough.kt#knead': ['Baker.java#Baker.work'],
    'Named.kt#whisk': ['Baker.java#Baker.beat'],
  },
);

testUses(
  'an extension is chosen by its receiver, and sees the members of that',
  {
    'a.kt': `
    class Loaf {
      fun slice() {}
    }
    class Cake {
      fun slice() {}
    }
    fun Loaf.serve() = slice()
    val Cake.portions: Int get() = this.slice()`,
    'b.kt': 'fun Cake.serve() {}\n',
    'c.kt': `
    fun lunch(loaf: Loaf) = loaf.serve()
    fun tea(cake: Cake) = cake.serve()
    fun count(cake: Cake) = cake.portions`,
  },
  {
    'a.kt#serve': ['c.kt#lunch'],
    'b.kt#serve': ['c.kt#tea'],
    'a.kt#Loaf.slice': ['a.kt#serve'],
    'a.kt#Cake.slice': ['a.kt#portions'],
    'a.kt#portions': ['c.kt#count reads'],
  },
);

testUses(
  'types pass through lambdas, loops, delegates and checks',
  {
    'a.kt': `
    class Bun {
      fun eat() {}
      infix fun on(other: Bun) {}
    }
    val crumbs = 1
    fun <T> pick(item: T): T = item
    fun each(times: Int = 1, block: (Bun) -> Unit) {}
    fun implicit(buns: List<Bun>) = buns.forEach { it.eat() }
    fun trailing() = each(2) { bun -> bun.eat() }
    fun loop(buns: Set<Bun>) {
      for (bun in buns) bun.eat()
    }
    fun checked(any: Any) {
      if (any is Bun) any.eat()
    }
    fun late() {
      val bun by lazy { Bun() }
      bun.eat()
    }
    fun generic(bun: Bun) = pick<Bun>(bun).eat()
    fun stack(bun: Bun) = bun on bun
    fun text() = "left: $crumbs"
    fun lent(bun: Bun) = with(bun) { eat() }`,
  },
  {
    'a.kt#Bun.eat': ['a.kt#implicit', 'a.kt#trailing', 'a.kt#loop', 'a.kt#checked', 'a.kt#late', 'a.kt#generic'],
    'a.kt#pick': ['a.kt#generic'],
    'a.kt#Bun.on': ['a.kt#stack'],
    'a.kt#crumbs': ['a.kt#text reads'],
    '?eat': ['a.kt#lent', 'a.kt#checked'],
  },
);

testUses(
  'constructors are told apart from each other, and call those of a superclass',
  {
    'Base.kt': 'open class Base(val id: Int)\n',
    'a.kt': `
    class Roll(key: Int) : Base(key)
    enum class Size(val cm: Int) { SMALL(1) }
    fun make() = Roll(key = 1).id
    fun size() = Size.SMALL.cm`,
  },
  {
    'Base.kt#Base.Base': ['a.kt#Roll'],
    'a.kt#Roll.Roll': ['a.kt#make'],
    'Base.kt#Base.id': ['a.kt#make reads'],
    'a.kt#Size.cm': ['a.kt#size reads'],
  },
);

test('Kotlin tests are named as JUnit names them', async () => {
  const { facts } = await resolved({
    'BunTest.kt': 'class BunTest {\n  @Test fun `is warm`() {}\n  fun other() {}\n}\n',
  });
  assert.deepEqual(
    facts.get('BunTest.kt').testCases.map(({ name }) => name),
    ['BunTest.is warm'],
  );
});

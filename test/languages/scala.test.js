import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

testUses(
  'Scala and Java use each other, with or without parentheses',
  {
    'Dock.java': 'package port; public class Dock { public Crane crane() { return null; } }',
    'Crane.java': 'package port; public class Crane { public void lift(int tons) {} }',
    'Ship.scala': `
    package sea
    import port.{Dock => Quay}
    class Ship(dock: Quay) {
      def unload(): Unit = dock.crane.lift(1)
      def infix(): Unit = dock.crane() lift 2
    }
    object Ship {
      def launch(): Ship = new Ship(new port.Dock)
    }`,
    'Pilot.java': 'import sea.Ship; class Pilot { void go() { Ship.launch().unload(); } }',
  },
  {
    'Crane.java#Crane.lift': ['Ship.scala#Ship.unload', 'Ship.scala#Ship.infix'],
    'Ship.scala#Ship.launch': ['Pilot.java#Pilot.go'],
    'Ship.scala#Ship.unload': ['Pilot.java#Pilot.go'],
  },
);

testUses(
  'chained packages, package objects and the imports of an object bring names in',
  {
    'package.scala': 'package object sea { def tide(): Int = 1 }\n',
    'Wind.scala': 'package air\nobject Wind { def speed: Int = 1\n def gust(a: Int)(b: Int): Int = a }\n',
    'Deep.scala': `
    package sea
    package deep
    import air.Wind._
    object Dive {
      def a = tide()
      def b = speed
      def c = gust(1) { 2 }
    }`,
    'Flat.scala': 'package sea.deep\nobject Far { def a = tide() }\n',
  },
  {
    'package.scala#tide': ['Deep.scala#Dive.a'],
    'Wind.scala#Wind.speed': ['Deep.scala#Dive.b reads'],
    'Wind.scala#Wind.gust': ['Deep.scala#Dive.c'],
  },
);

testUses(
  'a companion makes and takes apart values, and patterns give their types',
  {
    'a.scala': `
    trait Boat { def sail(): Unit }
    object Boat {
      def apply(): Boat = new Yawl(1)
      def unapply(boat: Boat): Option[Int] = None
    }
    case class Yawl(masts: Int) extends Boat { def sail(): Unit = () }
    object Harbour {
      val Most = 3
      def made() = Boat().sail()
      def matched(any: Any) = any match {
        case Boat(n) => n
        case yawl: Yawl => yawl.masts
        case Most => 0
      }
      def each(boats: List[Boat]) = for (boat <- boats) boat.sail()
      def mapped(boats: Seq[Boat]) = boats.foreach { boat => boat.sail() }
    }`,
  },
  {
    'a.scala#Boat.apply': ['a.scala#Harbour.made'],
    'a.scala#Boat.unapply': ['a.scala#Harbour.matched'],
    'a.scala#Yawl.masts': ['a.scala#Harbour.matched'],
    'a.scala#Harbour.Most': ['a.scala#Harbour.matched reads'],
    'a.scala#Boat.sail': [
      'a.scala#Harbour.made',
      'a.scala#Harbour.each',
      'a.scala#Harbour.mapped',
      'a.scala#Yawl.sail overrides',
    ],
  },
);

testUses(
  'an implicit class and an extension add methods to a type',
  {
    'a.scala': `
    class Rope
    object Knots {
      implicit class Tying(rope: Rope) { def tie(): Rope = rope }
    }
    extension (rope: Rope)
      def coil(turns: Int): Rope = rope`,
    'b.scala': 'import Knots._\ndef work(rope: Rope) = rope.tie().coil(2)\n',
  },
  { 'a.scala#Knots.tie': ['b.scala#work'], 'a.scala#coil': ['b.scala#work'] },
);

test('Scala tests are found in the common styles', async () => {
  const { facts } = await resolved({
    'RopeSuite.scala': 'class RopeSuite {\n  test("holds") { 1 }\n  "A rope" should "bend" in { 2 }\n}\n',
  });
  assert.deepEqual(
    facts.get('RopeSuite.scala').testCases.map(({ name }) => name),
    ['RopeSuite.holds', 'RopeSuite.bend'],
  );
});

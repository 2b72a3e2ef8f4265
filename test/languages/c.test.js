import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testRoleOf } from '../../src/languages/paths.ts';
import { resolved, testUses } from '../support/resolved.js';

testUses(
  'a call through a header reaches the definition, and a static namesake stays in its file',
  {
    'include/tank/pump.h': '#ifndef PUMP_H\n#define PUMP_H\nint prime(int litres);\nextern int pressure;\n#endif',
    'src/pump.c': '#include <tank/pump.h>\nint pressure;\nint prime(int litres) { return litres; }',
    'src/valve.c':
      'static int prime(int n);\nint shut(void) { return prime(1); }\nstatic int prime(int n) { return n; }',
    'src/all.h': '#include "tank/pump.h"',
    'app/main.c': '#include "../src/all.h"\nint main(void) { return prime(pressure); }',
  },
  {
    'src/pump.c#prime': ['app/main.c#main'],
    'include/tank/pump.h#prime': ['app/main.c#main', 'src/pump.c#prime defines'],
    'src/pump.c#pressure': ['app/main.c#main reads'],
    'src/valve.c#prime': ['src/valve.c#shut'],
  },
);

testUses(
  'two programs that define one name each keep their own',
  {
    'one/log.h': 'void trace(void);',
    'one/log.c': '#include "log.h"\nvoid trace(void) {}',
    'one/main.c': '#include "log.h"\nint main() { trace(); }',
    'two/log.h': 'void trace(void);',
    'two/log.c': 'void trace(void) {}',
    'two/main.c': '#include "log.h"\nint main() { trace(); }',
    'two/old.c': 'int old() { extern void trace(void); trace(); }',
  },
  {
    'one/log.c#trace': ['one/main.c#main'],
    'two/log.c#trace': ['two/main.c#main', 'two/old.c#old'],
    'one/log.h#trace': ['one/log.c#trace defines', 'one/main.c#main'],
    'two/log.h#trace': ['two/log.c#trace defines', 'two/main.c#main', 'two/old.c#old'],
  },
);

testUses(
  'the standard library, locals and the macros of another source file are no uses',
  {
    'src/time.h': 'int clock(void);',
    'src/disk.c': '#define LIMIT 4\nint read(int sector) { return LIMIT; }\nint depth;\nint step(void) { return 0; }',
    'app/main.c': `
      #include <time.h>
      #include <unistd.h>
      int run(int (*step)(void)) { int depth = LIMIT; return read(0, 0, depth) + step() + clock(); }`,
  },
  {
    'src/disk.c#read': [],
    'src/disk.c#LIMIT': ['src/disk.c#read references'],
    'src/disk.c#depth': [],
    'src/disk.c#step': [],
    'src/time.h#clock': [],
  },
);

testUses(
  'a function is used where its address is taken, and called through a variable that holds it',
  {
    'io.c': `
      typedef int (*opener)(void);
      struct driver { int (*open)(void); opener close; };
      static int tape_open(void) { return 0; }
      static const struct driver tape = { .open = tape_open };
      int a(struct driver *d) { return d->open() + (*d->close)(); }
      int b(void) { int (*fn)(void) = &tape_open; return fn(); }
      int c(void) { opener fn; fn = tape_open; return (*fn)(); }`,
  },
  {
    'io.c#tape_open': ['io.c#<module> references', 'io.c#b', 'io.c#b references', 'io.c#c', 'io.c#c references'],
    'io.c#driver.open': ['io.c#<module> reads', 'io.c#a'],
    'io.c#driver.close': ['io.c#a'],
  },
);

testUses(
  'fields are found through typedefs, pointers, arrays, unions, casts and results',
  {
    'tree.h': `
      typedef struct node node;
      typedef struct leaf_s { int size; } leaf_t;
      typedef struct { int size, *rings[4]; } trunk;
      struct node { node *next; leaf_t leaves[2]; union { trunk wood; }; struct { leaf_t top; } crown; };
      enum season { SPRING, AUTUMN = 3 };
      node *root(void);`,
    'tree.c': `
      #include "tree.h"
      int a(void) { return root()->next->leaves[0].size; }
      int b(struct node n) { return n.wood.size + AUTUMN; }
      int c(void *p) { return ((node *) p)->crown.top.size; }`,
  },
  {
    'tree.h#leaf_s.size': ['tree.c#a reads', 'tree.c#c reads'],
    'tree.h#trunk.size': ['tree.c#b reads'],
    'tree.h#trunk.rings': [],
    'tree.h#AUTUMN': ['tree.c#b reads'],
    'tree.h#node': ['tree.c#b annotates', 'tree.c#c annotates', 'tree.h#node annotates', 'tree.h#root annotates'],
  },
);

testUses(
  'a macro uses what its body names, but not its parameters',
  {
    'check.h': `
      void fail(const char *why);
      int cond;
      #define CHECK(cond, ...) \\
        do { if (!(cond)) fail(#cond); } while (0)`,
    'main.c': '#include "check.h"\nint ready(void);\nvoid run(void) { CHECK(ready()); }',
  },
  {
    'check.h#fail': ['check.h#CHECK'],
    'check.h#CHECK': ['main.c#run'],
    'check.h#cond': [],
    'main.c#ready': ['main.c#run'],
  },
);

testUses(
  'macros that are no valid syntax hide nothing',
  {
    'list.h': `
      #ifdef __cplusplus
      extern "C" {
      #endif
      struct item { int id; };
      struct wide {
        COMMON_FIELDS
        int id ALIGNED(8);
      };
      LIB_API struct item *first(void) NONNULL;
      PUBLIC(int) count(const char __user *name);
      DWORD WINAPI poke(_In_ HANDLE h);
      UNUSED(static int spare(void)) { return count(0); }
      #ifdef __cplusplus
      }
      #endif`,
    'list.c': `
      #include "list.h"
      DEFINE_TABLE(items, 4)
      static int __init walk(void) {
        struct wide *at;
        for_each(at, first()) { count(at->id); }
        return container_of(poke(0), struct item, id) != 0;
      }`,
  },
  {
    'list.h#first': ['list.c#walk'],
    'list.h#count': ['list.c#walk', 'list.h#spare'],
    'list.h#poke': ['list.c#walk'],
    'list.h#wide.id': ['list.c#walk reads'],
  },
);

testUses(
  'every branch of a conditional counts, except one that is switched off',
  {
    'os.c': `
      void posix(void); void nt(void); void never(void);
      void run(int a) {
      #if defined(UNIX)
        if (posix()) {
      #else
        if (nt()) {
      #endif
        }
      #if 0
        never(); it's not even C
      #endif
      }`,
  },
  { 'os.c#posix': ['os.c#run'], 'os.c#nt': ['os.c#run'], 'os.c#never': [] },
);

test('a function has the lines of its definition, and a test that a macro begins has its name', async () => {
  const { graphs, usersOf } = await resolved({
    'test/test-ping.c': 'static int ping(void);\n\nTEST_IMPL(echo) {\n  return ping();\n}\nstatic int ping(void) {\n}',
  });
  const { symbols, testCases } = graphs.get('test/test-ping.c');
  const ping = symbols.find(({ name }) => name === 'ping');
  assert.deepEqual([ping.line, ping.endLine, ping.exported], [6, 7, false]);
  assert.deepEqual(testCases, [{ name: 'echo', line: 3, endLine: 5 }]);
  assert.deepEqual(usersOf('test/test-ping.c#ping'), ['test/test-ping.c#echo']);
});

test('test files are told by their names and folders', () => {
  const paths = [
    'db/util_test.cc',
    'tests/parse.c',
    'src/RingTest.cpp',
    'tests/test_util.c',
    'test/task.h',
    'src/latest.c',
  ];
  assert.deepEqual(paths.map(testRoleOf), ['test', 'test', 'test', 'support', 'support', undefined]);
});

// NODE_OPTIONS loads this into every Node process and worker thread of a recorded run. ../../trace.ts has the format.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { isInternalThread, isMainThread } = require('node:worker_threads');

// Bound now, because tests fake these.
const { writeSync } = fs;
const { now } = Date;
const { stringify } = JSON;

function noteReads(read, isOwn) {
  const note = (name) => {
    const file = name instanceof URL ? fileURLToPath(name) : typeof name === 'string' ? path.resolve(name) : '';
    // Loaders and transformers read source all the time.
    if (isOwn(file) && !/\.[cm]?[jt]sx?$/.test(file)) read.add(file);
  };
  for (const [holder, names] of [
    [fs, ['open', 'openSync', 'readFile', 'readFileSync', 'copyFile', 'copyFileSync']],
    [fs.promises, ['open', 'readFile', 'copyFile']],
  ]) {
    for (const name of names) {
      holder[name] = new Proxy(holder[name], {
        apply(original, self, args) {
          if (!(args[0] instanceof URL) || args[0].protocol === 'file:') note(args[0]);
          return Reflect.apply(original, self, args);
        },
      });
    }
  }
}

function start() {
  const functions = require('./functions.cjs');
  const id = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const out = fs.openSync(path.join(process.env.AFTERSHOCK_TRACES, id), 'a');
  const read = new Set();
  const emit = (is, fields) => writeSync(out, `${stringify({ is, ...fields })}\n`);
  const probe = {
    now,
    emit,
    /** Writes all that has run and been read since the last time. */
    flush(is, fields) {
      emit(is, { ...fields, ran: functions.take(), read: probe.ignoresReads ? [] : [...read] });
      read.clear();
    },
  };
  emit('start', { at: now(), parent: process.env.AFTERSHOCK_PARENT, main: (isMainThread && process.argv[1]) || '.' });
  process.env.AFTERSHOCK_PARENT = id;
  process[Symbol.for('aftershock')] = probe;
  functions.start();
  require('./children.cjs').follow();
  noteReads(read, functions.isOwn);
  syncBuiltinESMExports();
  // Not a listener, which would run before those that the program adds, and could be removed.
  // oxlint-disable-next-line typescript/unbound-method
  process.emit = new Proxy(process.emit, {
    apply(original, self, args) {
      const result = Reflect.apply(original, self, args);
      if (args[0] !== 'exit') return result;
      probe.flush('loose');
      emit('end', { at: now(), failed: Boolean(process.exitCode) });
      return result;
    },
  });
  require('./runners.cjs').hook(probe);
}

const mayWrite = process.permission?.has('fs.write', process.env.AFTERSHOCK_TRACES) ?? true;
if (!isInternalThread && mayWrite && fs.existsSync(process.env.AFTERSHOCK_TRACES ?? '')) start();

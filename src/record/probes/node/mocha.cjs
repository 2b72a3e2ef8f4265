// Root hooks for Mocha. What runs between two tests, such as a suite's `before`, counts for both their files.
const probe = process[Symbol.for('aftershock')];
let [last, from] = [];
let gaps = 0;
const nameOf = (test) => test.titlePath().join(' > ');

function flushBetween(next) {
  const files = [...new Set([last, next])].filter(Boolean);
  if (files.length === 0) return;
  const id = `gap ${gaps++}`;
  probe.flush('shared', { id });
  for (const file of files) probe.emit('test', { file, uses: [id], from, to: probe.now() });
}

exports.mochaHooks = {
  beforeAll() {
    probe.flush('loose');
    [last, from] = [undefined, probe.now()];
  },
  beforeEach() {
    flushBetween(this.currentTest.file);
    from = probe.now();
  },
  afterEach() {
    const test = this.currentTest;
    const outcome = test.state === 'passed' ? 'passed' : test.pending ? 'skipped' : 'failed';
    probe.flush('test', { file: test.file, name: nameOf(test), outcome, from, to: probe.now() });
    [last, from] = [test.file, probe.now()];
  },
  afterAll() {
    flushBetween(undefined);
    // `--grep` and `--bail` leave tests without a state.
    this.test.parent.eachTest((test) => {
      if (!test.state && !test.isPending())
        probe.emit('test', { file: test.file, name: nameOf(test), outcome: 'skipped' });
    });
  },
};

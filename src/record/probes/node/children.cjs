// Keeps the probes in a child process that is given an environment of its own.
const children = require('node:child_process');
const path = require('node:path');

const LISTS = [
  ['PYTHONPATH', path.join(__dirname, '..', 'python'), path.delimiter],
  ['NODE_OPTIONS', `--require ${JSON.stringify(path.join(__dirname, 'probe.cjs'))}`, ' '],
];

exports.follow = () => {
  const { AFTERSHOCK_ROOT, AFTERSHOCK_TRACES, AFTERSHOCK_PARENT } = process.env;
  function withProbes(given) {
    const env = { AFTERSHOCK_ROOT, AFTERSHOCK_TRACES, AFTERSHOCK_PARENT };
    // As in Node, inherited properties count.
    for (const name in given) env[name] = given[name] ?? env[name];
    for (const [name, ours, separator] of LISTS)
      if (!env[name]?.includes(ours)) env[name] = [ours, env[name]].filter(Boolean).join(separator);
    return env;
  }
  const rewrite = (holder, name, change) => {
    holder[name] = new Proxy(holder[name], { apply: (start, self, args) => Reflect.apply(start, self, change(args)) });
  };
  // Every asynchronous way to start a process ends here.
  rewrite(children.ChildProcess.prototype, 'spawn', ([options]) => {
    const env = withProbes(Object.fromEntries(options.envPairs?.map((pair) => pair.split(/=(.*)/s, 2)) ?? []));
    return [{ ...options, envPairs: Object.entries(env).map((pair) => pair.join('=')) }];
  });
  for (const name of ['spawnSync', 'execSync', 'execFileSync'])
    rewrite(children, name, (args) => args.map((arg) => (arg?.env ? { ...arg, env: withProbes(arg.env) } : arg)));
};

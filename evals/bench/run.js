// Measures Aftershock beside its peers, as a service, and at scale. docs/speed.md explains the method.
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { measureAfterEdit } from './after-edit.js';
import { printGoals } from './goals.js';
import { compareWithPeers } from './peers.js';
import { measureMany, measureScale } from './scale.js';
import { measureService } from './service.js';

const PARTS = {
  peers: compareWithPeers,
  edits: measureAfterEdit,
  service: measureService,
  scale: measureScale,
  many: measureMany,
};
const list = (text) => text.split(',');

const command = new Command('npm run bench --')
  .addArgument(
    new Command()
      .createArgument('[parts...]')
      .choices(Object.keys(PARTS))
      .default(['peers', 'edits', 'service', 'scale']),
  )
  .option('--work <folder>', 'keeps the peers and the repositories between runs', join(tmpdir(), 'aftershock-bench'))
  .option('--clones <folder>', 'local clones, as owner+name/repo, to use in place of GitHub')
  .option('--repos <names>', 'repositories to compare on', list, ['hono', 'django'])
  .option('--peers <names>', 'peers to compare with; gitnexus needs 17 GB of disk', list, ['codegraph'])
  .option('--repeats <count>', 'runs of each measurement; the median is shown', Number, 3)
  .option('--copies <count>', 'how many times Django the large repository is', Number, 10)
  .addOption(new Option('--quick', 'one run of each, and three copies').implies({ repeats: 1, copies: 3 }))
  .option('--json <file>', 'also write every figure there')
  .parse();

const options = { ...command.opts(), work: resolve(command.opts().work) };
mkdirSync(options.work, { recursive: true });
const machine =
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, ` +
  `Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)} at the start`;
console.log(machine);

const figures = { machine };
for (const part of command.processedArgs[0]) figures[part] = await PARTS[part](options);
figures.goals = printGoals(figures);
if (options.json) writeFileSync(options.json, JSON.stringify(figures, undefined, 2));

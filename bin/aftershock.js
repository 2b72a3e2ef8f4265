#!/usr/bin/env node
// An installed command runs on the system's Node, so nothing here may need a new one before the check.
import module from 'node:module';

const NEEDED = 24;

if (Number.parseInt(process.versions.node, 10) < NEEDED) {
  console.error(
    `aftershock needs Node ${NEEDED} or later, and this is Node ${process.versions.node}.\n` +
      'Install a newer Node, or in a clone of Aftershock use `npx aftershock`, which brings its own.',
  );
  process.exit(3);
}

module.enableCompileCache();
const { main } = await import('../dist/cli/main.js');
await main(process.argv);

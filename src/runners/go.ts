import type { Runner } from './runner.ts';

function packageOf(path: string): string {
  const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  return /^(?:\.\.(?:\/|$)|\/)/.test(folder) ? folder : `./${folder}`.replace(/\/$/, '');
}

export const go: Runner = {
  name: 'go',
  programs: ['go test'],
  command: ['go', 'test'],
  files: /\.go$/,
  operands: (paths) => [...new Set(paths.map(packageOf))],
};

import { defineConfig } from 'vite';

/** force-graph and its tooltip add a <style> element, which the page's policy forbids. graph.css has what they need. */
const withoutInjectedStyles = {
  name: 'without-injected-styles',
  transform: (code, id) => (/force-graph|float-tooltip/.test(id) ? code.replace(/^styleInject\(.*\);$/m, '') : null),
};

const service = process.env.AFTERSHOCK_URL ?? 'http://127.0.0.1:7420';

export default defineConfig({
  root: import.meta.dirname,
  // Relative, so that the page also works below a proxy's path.
  base: './',
  plugins: [withoutInjectedStyles],
  build: { outDir: '../dist/web', emptyOutDir: true, license: { fileName: 'licenses.txt' } },
  server: { proxy: { '^/(impact|tools|threads|repos|readyz)': { target: service } } },
});

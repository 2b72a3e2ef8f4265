import { isWithin, namesLike, type Packaging } from '../packaging.ts';
import { readBunLock, readNpmLock, readPnpmLock, readYarnLock } from './lockfiles.ts';
import { readPackageJson, readPnpmWorkspace, readTsconfig } from './manifests.ts';

export const packaging: Packaging = {
  ecosystem: 'npm',
  readers: [
    [/package\.json/, readPackageJson],
    [/package-lock\.json|npm-shrinkwrap\.json/, readNpmLock],
    [/pnpm-lock\.yaml/, readPnpmLock],
    [/pnpm-workspace\.yaml/, readPnpmWorkspace],
    [/yarn\.lock/, readYarnLock],
    [/bun\.lock/, readBunLock],
    [/[jt]sconfig[^/]*\.json/, readTsconfig],
  ],
  importsOf(name) {
    const own = name.replace(/^@types\/(.+)__/, '@$1/').replace(/^@types\//, '');
    return (source) => isWithin(source, own, '/');
  },
  runners: namesLike(`jest jest-* @jest/* *-jest vitest @vitest/* vite mocha ava tap borp jasmine karma karma-* cypress
    playwright @playwright/test c8 nyc tsd tstyche typescript ts-node tsx @babel/core @babel/preset-* @babel/plugin-*
    @babel/register babel-plugin-* babel-preset-* @swc/* jsdom happy-dom`),
  tools: namesLike(`*eslint* *prettier* *stylelint* *markdownlint* @biomejs/* oxlint* oxfmt standard neostandard xo
    *commitlint* husky lint-staged *pre-commit typedoc* @changesets/* *semantic-release* release-it np knip @types/*`),
  minorsBreakAtZero: true,
};

import { useState } from 'react';
import { Icon, Logo } from '../controls/icon.tsx';
import { hrefOf, useRoute } from './route.ts';
import type { RepoRow } from './service.ts';
import type { Theme } from './theme.ts';

export const MODES = {
  graph: { name: 'Graph mode', meaning: 'Answers come from the call graph and git history. No model is involved.' },
  agent: { name: 'Agent mode', meaning: "Claude investigates, starting from the graph's answer." },
};

interface Props {
  repos: RepoRow[];
  /** Absent until a repository is open. */
  mode?: keyof typeof MODES;
  inGraph: boolean;
  theme: Theme;
  onSwitchTheme: () => void;
  onForgetKey?: () => void;
}

export function Header({ repos, mode, inGraph, theme, onSwitchTheme, onForgetKey }: Props) {
  const route = useRoute();
  const [lastView, setLastView] = useState('explore');
  if (inGraph && route.view && route.view !== lastView) setLastView(route.view);
  const known = repos.some(({ name }) => name === route.repo);
  const themeLabel = `Switch to the ${theme === 'dark' ? 'light' : 'dark'} theme`;
  return (
    <header className="top">
      <a className="brand" href={hrefOf({ repo: route.repo })} aria-label="Aftershock: start page">
        <Logo />
        <span>Aftershock</span>
      </a>
      {repos.length > 0 && (
        <select
          aria-label="Repository"
          value={known ? route.repo : ''}
          onChange={(event) => (location.hash = hrefOf({ repo: event.target.value, view: route.view && 'explore' }))}
        >
          {!known && (
            <option value="" disabled>
              Choose a repository
            </option>
          )}
          {repos.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      {mode && (
        <nav className="segments" aria-label="Views">
          <a href={hrefOf({ ...route, view: undefined })} aria-current={inGraph ? undefined : 'page'}>
            Chat
          </a>
          <a href={hrefOf({ ...route, view: lastView })} aria-current={inGraph ? 'page' : undefined}>
            Graph
          </a>
        </nav>
      )}
      <span className="spacer" />
      {mode && (
        <span className="mode" data-mode={mode} title={MODES[mode].meaning}>
          {MODES[mode].name}
        </span>
      )}
      <a className="quiet button wide-only" href="docs">
        API
      </a>
      {onForgetKey && (
        <button className="quiet square" onClick={onForgetKey} aria-label="Forget the key" title="Forget the key">
          <Icon name="key" />
        </button>
      )}
      <button className="quiet square" onClick={onSwitchTheme} aria-label={themeLabel} title={themeLabel}>
        <Icon name={theme === 'dark' ? 'sun' : 'moon'} />
      </button>
    </header>
  );
}

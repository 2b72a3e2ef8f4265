import { useLayoutEffect, useSyncExternalStore } from 'react';
import { useStored } from './stored.ts';

export type Theme = 'light' | 'dark';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function subscribe(onChange: () => void) {
  prefersDark.addEventListener('change', onChange);
  return () => prefersDark.removeEventListener('change', onChange);
}

/** The system's theme, unless the user has chosen the other. */
export function useTheme(): [Theme, () => void] {
  const system = useSyncExternalStore(subscribe, (): Theme => (prefersDark.matches ? 'dark' : 'light'));
  const [chosen, choose] = useStored('theme');
  const theme = chosen === 'light' || chosen === 'dark' ? chosen : system;
  const other = theme === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, () => choose(other === system ? undefined : other)];
}

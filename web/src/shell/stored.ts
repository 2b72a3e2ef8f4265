import { useCallback, useState } from 'react';

/** A browser may forbid storage. The page then works all the same, and forgets on reload. */
function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** A text that this browser remembers. */
export function useStored(name: string): [string | undefined, (value: string | undefined) => void] {
  const key = `aftershock.1.${name}`;
  const [value, setValue] = useState(() => inStorage((storage) => storage.getItem(key)) ?? undefined);
  const store = useCallback(
    (next: string | undefined) => {
      setValue(next);
      inStorage((storage) => (next === undefined ? storage.removeItem(key) : storage.setItem(key, next)));
    },
    [key],
  );
  return [value, store];
}

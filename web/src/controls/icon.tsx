const PATHS = {
  arrow: 'M8 13V3M3.5 7.5 8 3l4.5 4.5',
  check: 'm3 8.5 3.2 3.2L13 4.5',
  close: 'm4 4 8 8M12 4l-8 8',
  copy: 'M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3',
  diff: 'M8 2.5v7M4.5 6h7M4.5 13h7',
  file: 'M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  key: 'M7.5 8.5 13.5 2.5M11.5 4.5l2 2M8.2 10.7a2.9 2.9 0 1 1-5.8 0 2.9 2.9 0 0 1 5.8 0',
  link: 'm6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1',
  minus: 'M3 8h10',
  moon: 'M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a4.9 4.9 0 0 0 7 7',
  package: 'M2 3.5h4l1.5 1.8H14V13H2z',
  plus: 'M8 3v10M3 8h10',
  ref: 'M4.5 2v8.5M11.5 6c0 3-7 1.5-7 4.5M6.2 12.3a1.7 1.7 0 1 1-3.4 0 1.7 1.7 0 0 1 3.4 0M13.2 4.2a1.7 1.7 0 1 1-3.4 0 1.7 1.7 0 0 1 3.4 0',
  search: 'm10.5 10.5 3.3 3.3M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0',
  stop: 'M4.5 4.5h7v7h-7z',
  sun: 'M10.8 8a2.8 2.8 0 1 1-5.6 0 2.8 2.8 0 0 1 5.6 0M8 1.3v1.2M8 13.5v1.2M1.3 8h1.2M13.5 8h1.2M3.3 3.3l.8.8M11.9 11.9l.8.8M3.3 12.7l.8-.8M11.9 4.1l.8-.8',
  symbol: 'M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5',
  warning: 'M8 2.2 14.5 13.5h-13zM8 6.5v3.2M8 11.6v.1',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

export const Logo = () => (
  <svg className="logo" viewBox="0 0 32 32" aria-hidden="true">
    <circle cx="16" cy="16" r="4.5" />
    <circle cx="16" cy="16" r="9" />
    <circle cx="16" cy="16" r="14.5" />
  </svg>
);

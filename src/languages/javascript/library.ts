import type { Library } from '../library.ts';

const language = `Array ArrayBuffer BigInt Boolean DataView Date Error Function Infinity Intl JSON Map Math NaN Number
  Object Promise Proxy RangeError Reflect RegExp Set String Symbol SyntaxError TypeError Uint8Array Uint16Array
  Uint32Array Int32Array Float32Array Float64Array WeakMap WeakRef WeakSet arguments decodeURI decodeURIComponent
  encodeURI encodeURIComponent eval globalThis isFinite isNaN parseFloat parseInt undefined`;
const hosts = `AbortController AbortSignal Blob Buffer Bun Deno Element Event EventTarget File FormData HTMLElement Headers
  Node ReadableStream Request RequestInit Response ResponseInit TextDecoder TextEncoder TransformStream URL
  URLSearchParams WebSocket Worker WritableStream __dirname __filename atob btoa clearInterval clearTimeout console
  crypto document fetch global location module navigator performance process queueMicrotask require self setImmediate
  setInterval setTimeout structuredClone window BodyInit CryptoKey CustomEvent Document DOMRect FocusEvent HeadersInit
  HTMLAnchorElement HTMLButtonElement HTMLCanvasElement HTMLDivElement HTMLFormElement HTMLImageElement HTMLInputElement
  HTMLTextAreaElement IntersectionObserver KeyboardEvent MessageEvent MouseEvent MutationObserver NodeJS PointerEvent
  ResizeObserver TouchEvent Window history localStorage requestAnimationFrame sessionStorage`;
const types = `any bigint boolean never number object string symbol unknown void Awaited Exclude Extract InstanceType
  Iterable AsyncIterable Iterator Generator AsyncGenerator NonNullable Omit Parameters Partial Pick PromiseLike Readonly
  ReadonlyArray ReadonlyMap ReadonlySet Record RegExpExecArray RegExpMatchArray Required TemplateStringsArray IterableIterator PropertyKey ReturnType`;
const tests = 'after afterAll afterEach before beforeAll beforeEach describe expect it jest test vi';

export const library: Library = {
  builtins: [language, hosts, types, tests].join(' '),
  types: {
    unknown: 'any unknown object Object Function Parameters Extract',
    wrapper: 'Promise PromiseLike Awaited Partial Required Readonly NonNullable Omit Pick Exclude',
    result: 'ReturnType InstanceType',
    map: 'Map ReadonlyMap WeakMap',
    record: 'Record',
  },
  functions: {
    made: 'inject getContext defineProps',
    same: 'resolve freeze seal from structuredClone assign create mocked all Set Map reactive markRaw toRaw withDefaults useCallback',
    each: 'useContext unref toValue',
    '[result]': 'createContext createRef useRef useState ref shallowRef computed writable readable',
    result: 'useMemo untrack',
    argument: 'defineStore createSharedComposable createGlobalState',
    text: 'String keys stringify getOwnPropertyNames',
    unknown: 'eval require import inject getContext useContext',
    '[element]': 'values',
    '[pair]': 'entries',
  },
  methods: {
    wrapped: 'then catch finally',
    element: 'get at pop shift find findLast deref',
    same: 'filter slice concat sort toSorted reverse toReversed splice flat toArray',
    '[pair]': 'entries',
    '[result]': 'map',
    '[element]': 'values',
  },
  fields: { element: 'current value' },
  constructors: /^[A-Z]/,
  operators: { call: '()', loop: ['iterator', 'asyncIterator'] },
  inertBases: 'Error TypeError RangeError SyntaxError AggregateError Array Map Set WeakMap WeakSet',
  literals: { string: '', number: 'boolean' },
};

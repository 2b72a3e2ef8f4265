import type { Library } from '../language.ts';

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
  unknownTypes: 'any unknown object Object Function Parameters Extract',
  wrappers: 'Promise PromiseLike Awaited Partial Required Readonly NonNullable Omit Pick Exclude',
  wrapperMethods: 'then catch finally',
  resultTypes: 'ReturnType InstanceType',
  dynamicFunctions: 'eval require import inject getContext useContext',
  typedFunctions: 'inject getContext defineProps',
  boxFunctions: 'createContext createRef useRef useState ref shallowRef computed writable readable',
  textFunctions: 'String keys stringify getOwnPropertyNames',
  resultFunctions: 'useMemo untrack',
  callbackFunctions: 'defineStore createSharedComposable createGlobalState',
  elementFunctions: 'useContext unref toValue',
  elementFields: 'current value',
  inertBases: 'Error TypeError RangeError SyntaxError AggregateError Array Map Set WeakMap WeakSet',
  maps: 'Map ReadonlyMap WeakMap Record',
  records: 'Record',
  sameFunctions:
    'resolve freeze seal from structuredClone assign create mocked all Set Map reactive markRaw toRaw withDefaults useCallback',
  elementMethods: 'get at pop shift find findLast deref',
  sameMethods: 'filter slice concat sort toSorted reverse toReversed splice values flat toArray',
  pairMethods: 'entries',
  mapMethods: 'map',
  literals: { string: '', number: 'boolean' },
};

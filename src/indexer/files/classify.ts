/** Above this, a file is listed but its text is not kept. The TypeScript compiler's checker.ts has 3 MB. */
export const MAX_FILE_BYTES = 4 * 2 ** 20;

const BINARY_EXTENSIONS = new Set(
  [
    'png jpg jpeg gif webp avif ico icns bmp tif tiff psd pdf mp3 mp4 mov webm ogg wav flac',
    'ttf otf woff woff2 eot zip gz tgz bz2 xz zst 7z tar jar war whl',
    'pyc class so dylib dll exe wasm mo sqlite sqlite3 parquet onnx safetensors',
  ].flatMap((line) => line.split(' ')),
);

/** Spares opening the commonest binary files. The rest are told by their bytes. */
export const hasBinaryExtension = (path: string): boolean =>
  path.includes('.') && BINARY_EXTENSIONS.has(path.slice(path.lastIndexOf('.') + 1).toLowerCase());

/** What `aftershock report` writes. Indexed, it would outdate itself, and match every name in the repository. */
export const isOwnReport = (path: string): boolean => path === 'GRAPH_REPORT.md' || path.startsWith('graphify-out/');

const VENDORED = /(^|\/)(node_modules|bower_components|site-packages|_vendor|vendored|third[-_]party|\.yarn)\//;
/** `vendor` is also a word of many businesses, so below a folder of the project's own code it means nothing. */
const OWN_CODE = /(^|\/)(src|app|apps|internal|pkg|tests?|spec)\//;

export function isVendored(path: string): boolean {
  const vendor = /(^|\/)vendor\//.exec(path);
  return VENDORED.test(path) || (vendor !== null && !OWN_CODE.test(path.slice(0, vendor.index + 1)));
}

// Written code averages 30 to 40 characters a line, and minifiers break lines at 500 at the earliest.
const MINIFIED_LINE_LENGTH = 300;
const MINIFIED_LEAST_LENGTH = 2000;

export function isMinified(path: string, length: number, lines: number): boolean {
  if (!/\.[cm]?js$/.test(path)) return false;
  return /\.min\.\w+$/.test(path) || (length > MINIFIED_LEAST_LENGTH && length / lines > MINIFIED_LINE_LENGTH);
}

import { setFlagsFromString } from 'node:v8';

/** Makes V8 collect once the heap has grown by half, where it would let it grow fourfold. */
export const SMALL_HEAP = '--heap-growing-percent=50';

/** Call it before large work only: code that is loaded after a flag has changed must be compiled again. */
export const keepHeapSmall = (): void => setFlagsFromString(SMALL_HEAP);

import { describe } from 'node:test';
import { scratchFolder } from '../support/scratch.js';
import { storeContract } from './contract.js';

describe('the SQLite store', () => storeContract(() => ({ home: scratchFolder() })));

import { topic } from '../../model/topics.ts';
import type { Spot } from '../contract.ts';

export interface Declaration {
  what: 'message' | 'field' | 'value' | 'service' | 'rpc';
  /** Below the package: `Cart`, `Cart.items`, `CartService.GetCart`. */
  name: string;
  line: number;
  /** The last word of a field's type, or of an rpc's request and response. */
  types?: string[];
}

/** A word of code that may be a field or an rpc. */
export interface Word extends Spot {
  name: string;
  /** The word before it, or the type that is being built. */
  on?: string;
  called?: boolean;
}

export interface ProtobufFacts {
  package?: string;
  declarations?: Declaration[];
  /** The path or the name of the schema that this file was made from. */
  source?: string;
  /** Methods under their full name, as policies and gateways write them: `shop.Carts.GetCart`. */
  methods?: (Spot & { name: string })[];
  words?: Word[];
  /** The capitalised names that may be messages or services. */
  types?: (Spot & { name: string })[];
  /** The services that it implements, and in JavaScript the function that it gives for each method. */
  serves?: { service: string; methods?: (Spot & { name: string; handler: string })[] }[];
}

export const PROTOBUF = topic<ProtobufFacts>('contracts.protobuf');

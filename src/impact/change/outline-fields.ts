import type { CallShape } from '../../model/graph.ts';

declare module '../../model/graph.ts' {
  interface SymbolRecord {
    decorated?: boolean;
    extendsOutside?: boolean;
  }
}

declare module '../../extract/outline.ts' {
  interface Outline {
    uses: { name: string; line: number; member: boolean; call?: CallShape }[];
    imports: {
      source: string;
      line: number;
      endLine: number;
      reExport?: boolean;
      names: { name: string; local: string }[];
    }[];
  }
}

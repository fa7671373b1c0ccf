import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CollectionApi } from "../api/client.ts";
import type { CollectionInfo } from "../api/types.ts";

export interface OpenCollection {
  info: CollectionInfo;
  /** The names of its types, in an order that only grows. */
  types: string[];
  /** Changes whenever the collection's answers may have. */
  revision: string;
  api: CollectionApi;
  canWrite: boolean;
  /** Call after each change to the collection. */
  refresh(): Promise<void>;
}

export const CollectionContext = createContext<OpenCollection | undefined>(undefined);

export function useCollection(): OpenCollection {
  return useContext(CollectionContext) as OpenCollection;
}

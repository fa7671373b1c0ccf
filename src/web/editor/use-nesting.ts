import { useEffect } from "preact/hooks";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { Nesting } from "./nesting.ts";

/** The collection's nesting: read from its grammars once, and then kept up from the spans that pass by. */
export function useNesting(): Nesting {
  const { api } = useCollection();
  const [kept, keep] = useKept<Nesting | undefined>("nesting", undefined);
  const nesting = kept ?? new Nesting();
  useEffect(() => {
    if (kept) return;
    keep(nesting);
    // Without the grammars, editing still works: more labels nest.
    api.grammars().then(
      ({ grammars }) => nesting.addGrammars(grammars),
      () => {},
    );
  }, [kept]);
  return nesting;
}

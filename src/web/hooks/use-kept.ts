import { useLayoutEffect, useReducer } from "preact/hooks";
import { useCollection } from "./use-collection.ts";

const keptByCollection = new Map<string, Map<string, unknown>>();
const watchers = new Set<() => void>();

/** State that outlasts a visit to another screen or collection. It stays in memory, as texts may be personal. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const { name } = useCollection().info;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    watchers.add(redraw);
    return () => void watchers.delete(redraw);
  }, []);

  const kept = keptByCollection.get(name) ?? new Map<string, unknown>();
  keptByCollection.set(name, kept);
  const set = (value: Value) => {
    kept.set(key, value);
    for (const watcher of watchers) watcher();
  };
  return [kept.has(key) ? (kept.get(key) as Value) : initial, set];
}

export function dropKept(collection: string): void {
  keptByCollection.delete(collection);
}

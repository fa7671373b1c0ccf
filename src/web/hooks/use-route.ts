import { useState } from "preact/hooks";
import { useListener } from "./use-listener.ts";

/** `#/address-uk/grammars/rules/street` is the collection, the screen, and what the screen shows. */
export function hrefTo(...path: string[]): string {
  return `#/${path.map(encodeURIComponent).join("/")}`;
}

export function goTo(...path: string[]): void {
  location.hash = hrefTo(...path);
}

export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useListener(window, "hashchange", () => setHash(location.hash));
  try {
    return hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

import { useListener } from "./use-listener.ts";

/** By key: "a", "Enter", "Shift+ArrowLeft", "Mod+z". Mod is Ctrl or Command. */
export type KeyMap = Record<string, (() => void) | undefined>;

/** Only these act again while held down. A held "accept" would otherwise accept texts unseen. */
const REPEATING = /Arrow|[[\]]/;

/** Shortcuts for the whole page. They rest while the person types in a field or a dialog is open. */
export function useKeys(keys: KeyMap): void {
  useListener(document, "keydown", (event: KeyboardEvent) => {
    const name = nameOf(event);
    const act = keys[name];
    if (!act || event.defaultPrevented || belongsElsewhere(event)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(name)) act();
  });
}

function nameOf(event: KeyboardEvent): string {
  // A character may need Shift or AltGr on some keyboard, so those are no part of its name.
  const isCharacter = event.key.length === 1;
  const key = isCharacter ? event.key.toLowerCase() : `${event.shiftKey ? "Shift+" : ""}${event.key}`;
  if (event.getModifierState("AltGraph")) return key;
  if (event.ctrlKey || event.metaKey) return `Mod+${isCharacter && event.shiftKey ? "Shift+" : ""}${key}`;
  return event.altKey && !"[]".includes(key) ? `Alt+${key}` : key;
}

function belongsElsewhere({ target, key }: KeyboardEvent): boolean {
  if (document.querySelector("dialog[open]")) return true;
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  return isIn("textarea, select, input:not([type=checkbox])") || (key === "Enter" && isIn("a, button, summary"));
}

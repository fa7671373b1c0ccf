import { useRef } from "preact/hooks";
import { TEXT_LIMITS } from "../../text/limits.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { useKept } from "../hooks/use-kept.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { useColours } from "../spans/type-tag.tsx";
import { KeyCap } from "../ui/button.tsx";
import type { Editor } from "./use-editor.ts";

/** The two top rows of the keyboard, less U, which is undo. Later types are reached by name. */
const TYPE_KEYS = "1234567890qwertyiop";
const MOST_SHOWN = 40;

interface Props {
  editor: Editor;
  /** The person has finished with the box for a type's name. */
  onLeave(): void;
}

/** The types, each with its key, and a box to name another. */
export function Palette({ editor, onLeave }: Props) {
  const colourOf = useColours();
  const nameBox = useRef<HTMLInputElement>(null);
  // A type keeps its key while the page is open, whether or not it has been saved.
  const [named, setNamed] = useKept<string[]>("types", []);
  const types = [...new Set([...named, ...useCollection().types])];

  useKeys({
    ...Object.fromEntries([...TYPE_KEYS].slice(0, types.length).map((key, at) => [key, () => editor.label(types[at])])),
    n: () => nameBox.current?.focus(),
  });

  function finishNaming(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if ((event.key !== "Enter" && event.key !== "Escape") || event.isComposing) return;
    const name = event.currentTarget.value.trim();
    if (event.key === "Enter" && name !== "") {
      setNamed([...types, name]);
      editor.label(name);
    }
    event.currentTarget.value = "";
    event.preventDefault();
    onLeave();
  }

  return (
    <fieldset class="palette" aria-label="Types">
      {types.slice(0, MOST_SHOWN).map((type, at) => (
        <button
          key={type}
          type="button"
          class="tinted"
          style={colourOf(type)}
          aria-pressed={editor.span?.label === type}
          aria-keyshortcuts={TYPE_KEYS[at]}
          onClick={() => editor.label(type)}
        >
          {type}
          {at < TYPE_KEYS.length && <KeyCap name={TYPE_KEYS[at].toUpperCase()} />}
        </button>
      ))}
      <span class="name-box">
        <input
          ref={nameBox}
          list="type-names"
          aria-label="New type"
          aria-keyshortcuts="N"
          placeholder={types.length > MOST_SHOWN ? "Other type" : "New type"}
          maxLength={TEXT_LIMITS.labelLength}
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="done"
          onKeyDown={finishNaming}
        />
        <KeyCap name="N" />
      </span>
      <datalist id="type-names">
        {types.slice(TYPE_KEYS.length).map((type) => (
          <option key={type} value={type} />
        ))}
      </datalist>
    </fieldset>
  );
}

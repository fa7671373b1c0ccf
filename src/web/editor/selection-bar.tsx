import { TypeTag } from "../spans/type-tag.tsx";
import { Button } from "../ui/button.tsx";
import { CheckField } from "../ui/field.tsx";
import { shorten } from "../ui/format.ts";
import type { Editor } from "./use-editor.ts";

/** Says what is selected, and has a button for each key that edits it. */
export function SelectionBar({ editor }: { editor: Editor }) {
  const { words, range, span, remove, alwaysNest, setAlwaysNest } = editor;
  const selected = range && `“${shorten(words.textOf(range), 40)}”`;
  return (
    <div class="selection-bar">
      <p id="selection-status" role="status">
        {span && <TypeTag type={span.label} />} {selected}
        {range && !span && <span class="muted"> Choose a type.</span>}
        {!range && (
          <span class="muted">
            <span class="with-keyboard">Drag over words, or select them with the arrow keys and Shift.</span>
            <span class="with-touch">Tap a first and a last word, or a span’s label.</span>
          </span>
        )}
      </p>
      {span ? (
        <div class="row">
          <EdgeButtons editor={editor} edge="first" name="Start" />
          <EdgeButtons editor={editor} edge="last" name="End" />
          <Button kind="quiet" shortcut="Del" onClick={remove}>
            Delete
          </Button>
        </div>
      ) : (
        <CheckField
          label="Always nest"
          hint="A new span never takes words from one that it lies inside or around (K)"
          value={alwaysNest}
          onChange={setAlwaysNest}
        />
      )}
    </div>
  );
}

function EdgeButtons({ editor, edge, name }: { editor: Editor; edge: "first" | "last"; name: string }) {
  return (
    <span class="stepper">
      <Button kind="quiet" label={`${name} a word earlier`} onClick={() => editor.moveEdge(edge, -1)}>
        ‹
      </Button>
      {name}
      <Button kind="quiet" label={`${name} a word later`} onClick={() => editor.moveEdge(edge, 1)}>
        ›
      </Button>
    </span>
  );
}

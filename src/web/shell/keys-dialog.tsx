import { Dialog } from "../ui/dialog.tsx";

const GROUPS: Record<string, [keys: string[], does: string][]> = {
  Select: [
    [["←", "→"], "The previous or next word"],
    [["Shift", "←", "→"], "More or fewer words"],
    [["Home", "End"], "The first or last word; with Shift, all up to it"],
    [["Ctrl", "A"], "Every word"],
    [["↑", "↓"], "The previous or next span"],
    [["Esc"], "Nothing"],
  ],
  Edit: [
    [["1", "2", "…"], "Label the words, or relabel the span"],
    [["N"], "Name a type, new or old"],
    [["Shift", "←", "→"], "Move the span’s end"],
    [["[", "]"], "Move the span’s start"],
    [["Del"], "Delete the span"],
    [["K"], "Nest new spans, whatever their types"],
    [["U"], "Undo an edit, and then earlier saves"],
  ],
  Decide: [
    [["Enter"], "Accept or save; A does the same"],
    [["X"], "Nothing here"],
    [["S"], "Skip to the next text"],
    [["C"], "Correct the text in Try"],
  ],
};

export function KeysDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      {Object.entries(GROUPS).map(([group, rows]) => (
        <table key={group} class="shortcuts">
          <caption>{group}</caption>
          <tbody>
            {rows.map(([keys, does]) => (
              <tr key={does}>
                <th scope="row">
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </th>
                <td>{does}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </Dialog>
  );
}

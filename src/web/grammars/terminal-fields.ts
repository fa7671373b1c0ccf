import type { Terminal } from "../api/types.ts";

/** A terminal as a form holds it. */
export type TerminalFields = ReturnType<typeof toFields>;

/** "lane = 0.6" */
const GRADED = /^(.*\S)\s+=\s*(\d*\.?\d+)$/;

export function toFields(terminal?: Terminal) {
  const { name = "", description = "", within = "", pattern = "", fuzzy = false, hint = false } = terminal ?? {};
  const graded = terminal?.graded?.map(({ text, membership }) => `${text} = ${membership}`) ?? [];
  return { name, description, within, pattern, fuzzy, hint, words: [...(terminal?.words ?? []), ...graded].join("\n") };
}

/** What the form does not show, such as the built-in word lists, comes from `original`. */
export function toTerminal(fields: TerminalFields, original?: Terminal): Terminal {
  const words: string[] = [];
  const graded: Terminal["graded"] = [];
  for (const line of fields.words.split("\n").map((each) => each.trim())) {
    const match = GRADED.exec(line);
    if (match) graded.push({ text: match[1], membership: Number(match[2]) });
    else if (line !== "") words.push(line);
  }
  return {
    ...original,
    name: fields.name.trim(),
    description: fields.description || undefined,
    within: fields.within || undefined,
    pattern: fields.pattern || undefined,
    fuzzy: fields.fuzzy || undefined,
    hint: fields.hint || undefined,
    words: words.length > 0 ? words : undefined,
    graded: graded.length > 0 ? graded : undefined,
  };
}

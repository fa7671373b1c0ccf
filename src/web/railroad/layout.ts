import type { RuleElement } from "../../grammar/rule.ts";
import { number, shorten } from "../ui/format.ts";

export const BOX_HEIGHT = 26;
/** The radius of every bend. */
export const BEND = 8;
const GAP = 14;
const ROW_GAP = 8;
const PADDING = 10;
const MOST_OPTIONS = 8;
const LONGEST_NAME = 32;

/** The track enters at (0, 0) and leaves at (width, 0). `up` and `down` are the room needed on either side of it. */
interface Size {
  width: number;
  up: number;
  down: number;
}

export interface Box extends Size {
  shape: "box";
  kind: "terminal" | "type" | "helper" | "literal" | "more";
  name: string;
  label: string;
}

/** A part, and where its track enters. */
export interface Placed {
  part: Layout;
  x: number;
  y: number;
}

/** A row has its parts one after another, a fork one above another, and a loop has a way back under its one part. */
export interface Group extends Size {
  shape: "row" | "fork" | "loop";
  parts: Placed[];
}

export type Layout = Box | Group;

const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);

export function layOut(elements: RuleElement[], widthOf: (label: string) => number): Layout {
  function box(kind: Box["kind"], name: string): Box {
    const short = shorten(name, LONGEST_NAME);
    const label = kind === "literal" ? `"${short}"` : short;
    const half = BOX_HEIGHT / 2;
    return { shape: "box", kind, name, label, width: Math.ceil(widthOf(label)) + 2 * PADDING, up: half, down: half };
  }

  function lay(element: RuleElement): Layout {
    switch (element.kind) {
      case "literal":
        return box("literal", element.text);
      case "sequence":
        return row(element.elements.map(lay));
      case "choice": {
        const { options } = element;
        if (options.length <= MOST_OPTIONS) return fork(options.map(lay));
        const shown = options.slice(0, MOST_OPTIONS - 1).map(lay);
        return fork([...shown, box("more", `${number(options.length - shown.length)} more`)]);
      }
      case "optional":
        return optional(lay(element.element));
      case "repeat":
        return element.min === 0 ? optional(loop(lay(element.element))) : loop(lay(element.element));
      default:
        return box(element.kind, element.name);
    }
  }

  return row(elements.map(lay));
}

function row(items: Layout[]): Group {
  let width = -GAP;
  const parts = items.map((part) => {
    const x = width + GAP;
    width = x + part.width;
    return { part, x, y: 0 };
  });
  const up = most(items.map((item) => item.up));
  return { shape: "row", parts, width: Math.max(0, width), up, down: most(items.map((item) => item.down)) };
}

/** The item at `straight` lies on the track. */
function fork(items: Layout[], straight = 0): Group {
  const width = most(items.map((item) => item.width)) + 4 * BEND;
  const levels = [0];
  for (let at = 1; at < items.length; at++) {
    levels.push(levels[at - 1] + Math.max(2 * BEND, items[at - 1].down + ROW_GAP + items[at].up));
  }
  const parts = items.map((part, at) => ({ part, x: (width - part.width) / 2, y: levels[at] - levels[straight] }));
  const last = parts[parts.length - 1];
  return { shape: "fork", parts, width, up: items[0].up - parts[0].y, down: last.y + last.part.down };
}

function optional(item: Layout): Group {
  return fork([row([]), item], 1);
}

function loop(part: Layout): Group {
  const down = Math.max(2 * BEND, part.down + ROW_GAP);
  return { shape: "loop", parts: [{ part, x: 2 * BEND, y: 0 }], width: part.width + 4 * BEND, up: part.up, down };
}

import type { ListedRule } from "../api/types.ts";
import { useCollection } from "../hooks/use-collection.ts";
import { hrefTo } from "../hooks/use-route.ts";
import { useColours } from "../spans/type-tag.tsx";
import { BOX_HEIGHT, type Box, layOut, type Placed } from "./layout.ts";
import { tracksOf } from "./tracks.ts";

const FONT = "13px ui-monospace, Menlo, Consolas, monospace";
const LEAD = 18;
const MARGIN = 5;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = FONT;

/** A rule as a railroad diagram: each path from left to right is a string that it covers. */
export function Railroad({ rule: { rule, elements } }: { rule: ListedRule }) {
  const layout = layOut(elements, (label) => ruler.measureText(label).width);
  const width = layout.width + 2 * (LEAD + MARGIN);
  const level = Math.max(layout.up, BOX_HEIGHT / 2) + MARGIN;
  const height = level + Math.max(layout.down, BOX_HEIGHT / 2) + MARGIN;
  return (
    <div class="railroad">
      <svg width={width} height={height} style={{ font: FONT }} aria-label={`Diagram of ${rule}`}>
        <path d={`M${MARGIN} ${level}h${LEAD}m${layout.width} 0h${LEAD}`} />
        <circle cx={MARGIN} cy={level} r={3.5} />
        <circle cx={width - MARGIN} cy={level} r={3.5} />
        <Part part={layout} x={MARGIN + LEAD} y={level} />
      </svg>
    </div>
  );
}

function Part({ part, x, y }: Placed) {
  return (
    <g transform={`translate(${x} ${y})`}>
      {part.shape === "box" ? (
        <Station box={part} />
      ) : (
        <>
          <path d={tracksOf(part)} />
          {part.parts.map((placed) => (
            <Part {...placed} />
          ))}
        </>
      )}
    </g>
  );
}

/** Terminals and literals are round. Types are square, and lead to their own rules. */
function Station({ box: { kind, name, label, width } }: { box: Box }) {
  const { info } = useCollection();
  const colourOf = useColours();
  const isRound = kind === "terminal" || kind === "literal";
  const drawn = (
    <g class={kind}>
      <rect y={-BOX_HEIGHT / 2} width={width} height={BOX_HEIGHT} rx={isRound ? BOX_HEIGHT / 2 : 4} />
      <text x={width / 2}>{label}</text>
    </g>
  );
  if (kind !== "type") return drawn;
  return (
    <a href={hrefTo(info.name, "grammars", "rules", name)} class="tinted" style={colourOf(name)}>
      {drawn}
    </a>
  );
}

import { type Row, times } from "./report.ts";

const WIDTH = 640;
const LABEL_WIDTH = 200;
const LONGEST_BAR = 380;
const TOP = 52;
const STEP = 24;

/** An SVG bar chart of the ratios to the CRF, each with a mark at its floor. */
export function toChart(rows: Row[]): string {
  const bars = rows.flatMap(({ bar }) => bar ?? []);
  const scale = LONGEST_BAR / Math.max(...bars.flatMap(({ ratio, floor }) => [ratio, floor]));
  const height = TOP + bars.length * STEP + 8;
  const shapes = bars.map(({ label, ratio, floor }, index) => {
    const y = TOP + index * STEP;
    const [length, mark] = [Math.round(ratio * scale), Math.round(floor * scale)];
    return `<text x="${LABEL_WIDTH - 8}" y="${y + 13}" text-anchor="end">${label}</text>
<rect x="${LABEL_WIDTH}" y="${y}" width="${length}" height="17" fill="${ratio >= floor ? "#3b82c4" : "#e08a3c"}"/>
<rect x="${LABEL_WIDTH + mark - 1}" y="${y - 2}" width="2" height="21"/>
<text x="${LABEL_WIDTH + Math.max(length, mark) + 6}" y="${y + 13}">${times(ratio)}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>Tagging speed, as a multiple of a CRF's</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
<text x="12" y="20" font-weight="bold">Tagging speed on one core, as a multiple of a CRF's</text>
<text x="12" y="38" fill="#59636e">The black mark is the floor. An orange bar falls short of it.</text>
${shapes.join("\n")}
</svg>
`;
}

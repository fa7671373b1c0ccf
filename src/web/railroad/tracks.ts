import { BEND, type Group, type Placed } from "./layout.ts";

/** The SVG path that joins a group's parts. */
export function tracksOf({ shape, parts, width, down }: Group): string {
  if (shape === "fork") return parts.map((placed) => branch(placed, width)).join("");
  const straight = `M0 0${parts.map(({ part, x }) => `H${x}m${part.width} 0`).join("")}H${width}`;
  return shape === "loop" ? straight + wayBack(width, down) : straight;
}

/** A quarter turn that starts level, and one that ends level. */
const turnFromLevel = (dx: number, dy: number) => `q${dx} 0 ${dx} ${dy}`;
const turnToLevel = (dx: number, dy: number) => `q0 ${dy} ${dx} ${dy}`;

function branch({ part, x, y }: Placed, width: number): string {
  const over = `H${x}m${part.width} 0`;
  if (y === 0) return `M0 0${over}H${width}`;
  const dy = Math.sign(y) * BEND;
  const out = `${turnFromLevel(BEND, dy)}V${y - dy}${turnToLevel(BEND, dy)}`;
  const back = `${turnFromLevel(BEND, -dy)}V${dy}${turnToLevel(BEND, -dy)}`;
  return `M0 0${out}${over}H${width - 2 * BEND}${back}`;
}

function wayBack(width: number, depth: number): string {
  const descend = `${turnFromLevel(BEND, BEND)}V${depth - BEND}${turnToLevel(-BEND, BEND)}`;
  const climb = `${turnFromLevel(-BEND, -BEND)}V${BEND}${turnToLevel(BEND, -BEND)}`;
  const arrow = `M${width / 2 + 2} ${depth - 3}l-4 3l4 3`;
  return `M${width - 2 * BEND} 0${descend}H${2 * BEND}${climb}${arrow}`;
}

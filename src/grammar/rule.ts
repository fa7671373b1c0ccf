/** A part of a rule, as a JSON-safe tree. */
export type RuleElement =
  | { kind: "terminal"; name: string }
  | { kind: "type"; name: string }
  | { kind: "helper"; name: string }
  | { kind: "literal"; text: string }
  | { kind: "sequence"; elements: RuleElement[] }
  | { kind: "choice"; options: RuleElement[] }
  | { kind: "optional"; element: RuleElement }
  | { kind: "repeat"; element: RuleElement; min: 0 | 1 };

/** The first line of printed rules. */
export const NOTATION_VERSION = 1;

/** A name that needs no angle brackets. */
export const BARE_NAME = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*/uy;

export function printRule(elements: readonly RuleElement[]): string {
  return elements.length === 0 ? '""' : elements.map(printElement).join(" ");
}

export function printElement(element: RuleElement): string {
  switch (element.kind) {
    case "terminal":
    case "helper":
      return element.name;
    case "type":
      return quote("<", element.name, ">");
    case "literal":
      return quote('"', element.text, '"');
    case "sequence":
    case "choice":
      return `(${printInside(element)})`;
    case "optional":
      return `[${printInside(element.element)}]`;
    case "repeat": {
      const inner = printElement(element.element);
      return `${element.element.kind === "repeat" ? `(${inner})` : inner}${element.min === 0 ? "*" : "+"}`;
    }
  }
}

/** A type's name as it stands before `::=`, where a bare name that starts with `_` would define a helper. */
export function printHead(name: string): string {
  BARE_NAME.lastIndex = 0;
  return BARE_NAME.exec(name)?.[0] === name && !name.startsWith("_") ? name : quote("<", name, ">");
}

function printInside(element: RuleElement): string {
  if (element.kind === "sequence") return printRule(element.elements);
  if (element.kind !== "choice") return printElement(element);
  return element.options
    .map((option) => (option.kind === "sequence" ? printRule(option.elements) : printElement(option)))
    .join("|");
}

function quote(open: string, text: string, close: string): string {
  const escaped = text.replace(/[\\">\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, (character) => {
    if (character === "\\" || character === close) return `\\${character}`;
    return character === '"' || character === ">" ? character : `\\u{${character.charCodeAt(0).toString(16)}}`;
  });
  return open + escaped + close;
}

// V8 has many kinds of string (narrow, wide, sliced, joined). Once a loop has met more than four, looking up
// `charCodeAt` or `length` at each step makes it six times slower, so hot loops use these and read the length once.

const { charCodeAt, codePointAt } = String.prototype;

export const unitAt = (text: string, at: number) => charCodeAt.call(text, at);

export function pointAt(text: string, at: number): number {
  // Several times faster for the usual character.
  const unit = charCodeAt.call(text, at);
  return unit < 0xd800 ? unit : (codePointAt.call(text, at) as number);
}

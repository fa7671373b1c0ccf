import { checkOfText, hashText, mix } from "../text/hash.ts";
import { shapeOf } from "../text/shape.ts";
import { fold, type TokenKind } from "../text/tokenise.ts";
import type { NamedFit } from "./fits.ts";
import type { TextSymbol } from "./symbol.ts";

/** All that is known of one distinct token, worked out once. What tagging reads of every token comes first. */
export class Word implements TextSymbol {
  /** Hashes of `raw`. */
  readonly rawHash: number;
  readonly rawCheck: number;
  /** Where the tagger last cached its scores for this word, and in which round of that cache. */
  window = 0;
  windowRound = 0;
  fit: NamedFit;
  startsPhrase = false;
  readonly kind: TokenKind;
  /** A hash of its runs of capitals, small letters and digits: the same for `Elm` and `Street`. */
  readonly shape: number;
  /** The length of `key`, and its hashes. */
  readonly length: number;
  readonly hash: number;
  readonly check: number;
  readonly key: string;
  /** As it was written. */
  readonly raw: string;
  /** The tagger's evidence for this word, which it fills in on first use. */
  features: number[] | undefined = undefined;

  constructor(raw: string, rawHash: number, rawCheck: number, kind: TokenKind, fit: NamedFit) {
    const key = fold(raw);
    this.rawHash = rawHash;
    this.rawCheck = rawCheck;
    this.fit = fit;
    this.kind = kind;
    this.shape = shapeOf(raw, true);
    this.length = key.length;
    this.hash = hashText(key);
    this.check = checkOfText(key);
    this.key = key;
    this.raw = raw;
  }

  /** The word with another fit. It hashes apart from this one, as its evidence differs. */
  fitting(fit: NamedFit): Word {
    const word = new Word(this.raw, this.rawHash, mix(this.rawCheck, fit.hash), this.kind, fit);
    word.startsPhrase = this.startsPhrase;
    return word;
  }
}

/** The address starters against two parsers for Node, which are installed in bench/peers. */
import { createRequire } from "node:module";
import { atLeast, perSecond, type Row, times } from "../report.ts";
import { fragtag, type Rig } from "../rig.ts";
import { rateOf } from "../timing.ts";

export const OTHER_PEERS = "Against other peers";

const WARM_UP = 6_000;
const TIMED = 6_000;
const CORPORA = { "address-uk": "uk_restaurants", "address-us": "us_addresses" };

type Parse = (text: string) => unknown;

function loadPeers(): { pelias: Parse; fixedRegex: Parse } {
  const require = createRequire(new URL("../../peers/", import.meta.url));
  const Tokenizer = require("pelias-parser/tokenization/Tokenizer");
  const parser = new (require("pelias-parser/parser/AddressParser"))();
  const pelias = (text: string) => {
    const tokens = new Tokenizer(text);
    parser.classify(tokens);
    parser.solve(tokens);
  };
  return { pelias, fixedRegex: require("parse-address").parseLocation };
}

export async function* starters(rig: Rig): AsyncGenerator<Row> {
  const peers = loadPeers();
  for (const [starter, corpus] of Object.entries(CORPORA)) {
    const texts = rig.heldOut(corpus);
    const [warmUp, timed] = [texts.records(WARM_UP), texts.records(TIMED)];
    const tagger = new fragtag.Tagger({ starter });
    const [rate, pelias, fixedRegex] = [(text: string) => tagger.tag(text), peers.pelias, peers.fixedRegex].map(
      (parse) => {
        rateOf(parse, warmUp);
        return rateOf(parse, timed);
      },
    );
    yield {
      table: OTHER_PEERS,
      measure: `${starter} against pelias-parser`,
      cells: { fragtag: perSecond(rate), peer: perSecond(pelias), ...atLeast(rate / pelias, 20) },
    };
    yield {
      table: OTHER_PEERS,
      measure: `${starter} against parse-address`,
      cells: {
        fragtag: perSecond(rate),
        peer: perSecond(fixedRegex),
        ratio: times(rate / fixedRegex),
        aim: times(1),
        verdict: rate > fixedRegex ? "aim met" : "below aim",
      },
    };
  }
}

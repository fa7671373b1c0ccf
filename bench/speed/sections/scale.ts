/** How tagging fares with more examples, more types and longer texts. */
import type { Example } from "../../../src/text/record.ts";
import { duration, perSecond, type Row, times, whole } from "../report.ts";
import { fragtag, LARGE_SIZE, type Rig, USUAL, USUAL_SIZE } from "../rig.ts";
import type { Texts } from "../texts.ts";
import { cpuSeconds, rateOf } from "../timing.ts";
import { CORPUS_NAMES } from "./corpora.ts";

const EXAMPLES_OF_EACH = 200;
const POST_LENGTHS = [1_000, 10_000, 100_000];
const CHARACTERS = 300_000;

function sizeRow(examples: Example[], learning: number, tag: (text: string) => unknown, texts: Texts): Row {
  const types = new Set(examples.flatMap(({ spans }) => spans.map(({ label }) => label))).size;
  rateOf(tag, texts.records(3_000));
  return {
    table: "Collection size",
    measure: `${whole(examples.length)} examples, ${types} types`,
    cells: {
      "tagging addresses": perSecond(rateOf(tag, texts.records(12_000))),
      "learning, each": duration(learning / examples.length),
    },
  };
}

export async function* sizes(rig: Rig): AsyncGenerator<Row> {
  for (const size of [USUAL_SIZE, LARGE_SIZE]) {
    const { db, examples, usage, texts } = await rig.taught(size);
    const workspace = new fragtag.Workspace(db);
    const model = await (await workspace.collection(USUAL)).model();
    yield sizeRow(examples, usage.cpu, (text) => model.tag(text), texts);
    await workspace.close();
  }

  const mixed = CORPUS_NAMES.map((corpus) => rig.train(corpus));
  const many = Array.from({ length: EXAMPLES_OF_EACH }, (_, index) => mixed.map((corpus) => corpus[index])).flat();
  for (const examples of [rig.train(USUAL).slice(0, many.length), many]) {
    const tagger = new fragtag.Tagger();
    const learning = cpuSeconds(() => {
      for (const example of examples) tagger.learn(example);
    });
    yield sizeRow(examples, learning, (text) => tagger.tag(text), rig.heldOut(USUAL));
  }
}

export async function* lengths(rig: Rig): AsyncGenerator<Row> {
  const texts = rig.heldOut("stackoverflow");
  const postOf = (length: number) => {
    let post = "";
    while (post.length < length) post += `${texts.sentences(1)[0]} `;
    return post.slice(0, length).toWellFormed();
  };
  const postsOf = (length: number) => Array.from({ length: CHARACTERS / length }, () => postOf(length));
  for (const starter of ["forum", "address-uk"]) {
    const tagger = new fragtag.Tagger({ starter });
    const secondsEach = (length: number) => 1 / rateOf((text) => tagger.tag(text), postsOf(length));
    secondsEach(POST_LENGTHS[0]);
    const seconds = POST_LENGTHS.map(secondsEach);
    const [shortest, , longest] = seconds.map((each, index) => each / POST_LENGTHS[index]);
    const cells = POST_LENGTHS.map((length, index) => [`${whole(length)} characters`, duration(seconds[index])]);
    yield {
      table: "Long posts",
      measure: starter,
      cells: { ...Object.fromEntries(cells), "cost of a character, longest to shortest": times(longest / shortest) },
    };
  }
}

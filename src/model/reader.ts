import type { Knowledge } from "../tagger/knowledge.ts";
import type { TokenSpan } from "../tagger/reading.ts";
import { columnOf } from "../tagger/states.ts";
import type { Candidate } from "../tagger/tagger.ts";
import { areMatchesTested, findWrittenMatches } from "../tagger/written-matches.ts";
import type { Scan } from "../terminals/scan.ts";
import { parentsOf } from "../text/example.ts";
import { codePointOffsets, utf16Offsets } from "../text/offsets.ts";
import type { Example, Explanation, TaggedRecord, TaggedSpan } from "../text/record.ts";
import type { Learner } from "./learner.ts";
import { toLesson } from "./lesson.ts";
import { Measurement, rounded, toTaggedSpans } from "./records.ts";
import { withWrittenSpans } from "./written-spans.ts";

/** A text that differs from a person's example only in its digits. */
const TWIN_CONFIDENCE = 0.98;
/** A written rule's match that no example has tested. */
const WRITTEN_CONFIDENCE = 0.95;
const MOST_ALTERNATIVES = 3;

/** Tags a text by the chart. */
export function readText(text: string, learner: Learner, knowledge: Knowledge, explain: boolean): TaggedRecord {
  const { grammars } = knowledge;
  const { tagger, parameters } = learner;
  const scan = learner.scan(text);
  parameters.states.checkRoomFor(scan.words.length);
  const matches = findWrittenMatches(scan, grammars);
  const reading = tagger.read(scan, matches);
  let spans = reading.spans;
  const calibration = learner.confidence.forReading(spans, scan.words.length);
  let confidence = calibration.record.confidence(reading.probability);
  let confidences = tagger.probabilities(reading);
  // Neighbouring spans mostly share one probability.
  for (let index = 0, probability = -1; index < spans.length; index++) {
    const isSame = confidences[index] === probability;
    probability = confidences[index];
    confidences[index] = isSame
      ? confidences[index - 1]
      : Math.max(confidence, calibration.span.confidence(probability));
  }
  if (parameters.states.isEmpty && scan.words.length > 0) confidence = matches.length > 0 ? WRITTEN_CONFIDENCE : 0;

  const isTaught = (type: number) =>
    parameters.states.holds(columnOf(type)) && areMatchesTested(grammars.types[type], parameters);
  if (matches.length > 0 && matches.some(({ type }) => !isTaught(type))) {
    const merged = withWrittenSpans(spans, matches, isTaught);
    const charted = confidences;
    spans = merged.spans;
    confidences = merged.sources.map((source) => (source < 0 ? WRITTEN_CONFIDENCE : charted[source]));
    confidence = Math.min(confidence, WRITTEN_CONFIDENCE);
  }

  const measurement = new Measurement(scan, spans, knowledge, explain);
  const tagged = toTaggedSpans(scan, spans, confidences, measurement, grammars.types);
  if (explain) {
    const alternatives = alternativesFor(scan, spans, tagger.candidates(), grammars.types);
    tagged.forEach((span, index) => {
      span.explain = { ...measurement.explain(index), alternatives: alternatives[index] };
    });
  }
  return { text, confidence: rounded(confidence), spans: tagged };
}

/** Tags a text as a person tagged it, or its twin. */
export function recallText(
  text: string,
  example: Example,
  learner: Learner,
  knowledge: Knowledge,
  explain: boolean,
): TaggedRecord {
  const confidence = example.text === text ? 1 : TWIN_CONFIDENCE;
  const toUnits = utf16Offsets(text);
  const parents = parentsOf(example.spans);
  const lesson =
    explain || example.text !== text ? toLesson(learner.scan(text), example.spans, knowledge.grammars) : undefined;
  const measurement = lesson && new Measurement(lesson.scan, lesson.spans, knowledge, explain);
  let measured = 0;
  const spans = example.spans.map(({ start, end, label }, index) => {
    const words = text.slice(toUnits(start), toUnits(end));
    const span: TaggedSpan = { start, end, label, text: words, membership: 1, confidence };
    if (parents[index] >= 0) span.parent = parents[index];
    if (measurement && lesson.scan.starts[lesson.spans[measured]?.from] < toUnits(end)) {
      if (example.text !== text) span.membership = measurement.membership(measured);
      if (explain) span.explain = { ...measurement.explain(measured), alternatives: [] };
      measured++;
    }
    return span;
  });
  return { text, confidence, spans };
}

/** For each innermost span, the likeliest other spans that overlap it. */
function alternativesFor(
  scan: Scan,
  spans: readonly TokenSpan[],
  candidates: Candidate[],
  types: readonly string[],
): Explanation["alternatives"][] {
  const toCodePoints = codePointOffsets(scan.text);
  const innermost = new Int32Array(scan.words.length).fill(-1);
  for (const [index, { from, to }] of spans.entries()) innermost.fill(index, from, to);
  const alternatives = spans.map((): Explanation["alternatives"] => []);
  for (const { from, to, type, probability } of candidates.sort((a, b) => b.probability - a.probability)) {
    const [start, end] = [scan.starts[from], scan.ends[to - 1]];
    for (const index of new Set(innermost.subarray(from, to))) {
      const span = spans[index];
      if (!span || alternatives[index].length >= MOST_ALTERNATIVES) continue;
      if (span.from === from && span.to === to && span.type === type) continue;
      alternatives[index].push({
        start: toCodePoints(start),
        end: toCodePoints(end),
        text: scan.text.slice(start, end),
        label: types[type],
        confidence: rounded(probability),
      });
    }
  }
  return alternatives;
}

import { grown } from "../buffers.ts";

/**
 * The readings of one text that survived the beam, in arrays that are reused from text to text.
 *
 *     node --link--> entry --segment--> node
 *
 * A node is a state that ends at a boundary between tokens; an entry is a state that begins at one. Links are not
 * stored: any node at a boundary may lead to any entry there. Nodes, entries and segments are numbered in text order.
 */
export class Lattice {
  tokens = 0;
  /** For each boundary, and one more: its first node, its first entry, and the first segment that ends there. */
  firstNode = new Int32Array(0);
  firstEntry = new Int32Array(0);
  firstSegment = new Int32Array(0);

  nodes = 0;
  nodeState = new Int32Array(0);
  /** The score of the best reading up to the node, and that reading's last segment. */
  nodeBest = new Float64Array(0);
  nodeSegment = new Int32Array(0);

  entries = 0;
  entryState = new Int32Array(0);
  entryToken = new Int32Array(0);
  entryBest = new Float64Array(0);
  entryNode = new Int32Array(0);

  segments = 0;
  segmentEntry = new Int32Array(0);
  segmentNode = new Int32Array(0);
  segmentScore = new Float64Array(0);

  reset(tokens: number): void {
    this.tokens = tokens;
    this.nodes = this.entries = this.segments = 0;
    if (this.firstNode.length < tokens + 2) {
      this.firstNode = grown(this.firstNode, tokens + 2);
      this.firstEntry = grown(this.firstEntry, tokens + 2);
      this.firstSegment = grown(this.firstSegment, tokens + 2);
    }
  }

  /** Makes room for `more` of each kind. */
  reserve(more: number): void {
    const needed = Math.max(this.nodes, this.entries, this.segments) + more;
    if (needed <= this.nodeState.length) return;
    this.nodeState = grown(this.nodeState, needed);
    this.nodeBest = grown(this.nodeBest, needed);
    this.nodeSegment = grown(this.nodeSegment, needed);
    this.entryState = grown(this.entryState, needed);
    this.entryToken = grown(this.entryToken, needed);
    this.entryBest = grown(this.entryBest, needed);
    this.entryNode = grown(this.entryNode, needed);
    this.segmentEntry = grown(this.segmentEntry, needed);
    this.segmentNode = grown(this.segmentNode, needed);
    this.segmentScore = grown(this.segmentScore, needed);
  }
}

import { grown } from "../buffers.ts";
import type { Sequence } from "./results.ts";

// A node is five numbers in `nodes`. COUNT is how many kept fragments pass through it; at 0 it counts as absent.
const PARENT = 0;
const ELEMENT = 1;
const COUNT = 2;
const FIRST_CHILD = 3;
const SIBLING = 4;
const STRIDE = 5;

/** A sequence of type t ends in an edge `END + t`, so its support is one more look-up. These edges are not children. */
const END = 1 << 24;

/** The derived sequences of all types, with their support. The root is node 0. */
export class SequenceTrie {
  private nodes: Int32Array = new Int32Array(256 * STRIDE);
  private size = 1;
  /** Open addressing from (parent, element) to the child; 0 is a free slot. */
  private slots = new Int32Array(512);

  /** The node after `element`, or -1. */
  next(node: number, element: number): number {
    const child = this.slots[this.slotOf(node, element)];
    return child !== 0 && this.nodes[child * STRIDE + COUNT] > 0 ? child : -1;
  }

  /** How many kept fragments of `type` derive exactly the sequence that leads to `node`. */
  support(node: number, type: number): number {
    const end = this.slots[this.slotOf(node, END + type)];
    return end === 0 ? 0 : this.nodes[end * STRIDE + COUNT];
  }

  /** The node after `sequence[from..]`, or -1. */
  walk(node: number, sequence: Sequence, from = 0): number {
    let at = node;
    for (let i = from; i < sequence.length && at >= 0; i++) at = this.next(at, sequence[i]);
    return at;
  }

  /** With `sibling`, lists a node's children; 0 ends the list. A child may have no kept fragments left. */
  firstChild(node: number): number {
    return this.nodes[node * STRIDE + FIRST_CHILD];
  }

  sibling(node: number): number {
    return this.nodes[node * STRIDE + SIBLING];
  }

  element(node: number): number {
    return this.nodes[node * STRIDE + ELEMENT];
  }

  sequenceTo(node: number): number[] {
    const sequence: number[] = [];
    for (let at = node; at !== 0; at = this.nodes[at * STRIDE + PARENT]) sequence.push(this.element(at));
    return sequence.reverse();
  }

  /** Changes a sequence's support by `amount`, and returns its node. */
  count(type: number, sequence: Sequence, amount: number): number {
    let node = 0;
    for (const element of sequence) node = this.countEdge(node, element, amount);
    this.countEdge(node, END + type, amount);
    return node;
  }

  private countEdge(node: number, element: number, amount: number): number {
    const slot = this.slotOf(node, element);
    const child = this.slots[slot] || this.addChild(node, element, slot);
    this.nodes[child * STRIDE + COUNT] += amount;
    return child;
  }

  private addChild(parent: number, element: number, slot: number): number {
    const child = this.size++;
    this.nodes = grown(this.nodes, this.size * STRIDE);
    const { nodes } = this;
    nodes[child * STRIDE + PARENT] = parent;
    nodes[child * STRIDE + ELEMENT] = element;
    if (element < END) {
      nodes[child * STRIDE + SIBLING] = nodes[parent * STRIDE + FIRST_CHILD];
      nodes[parent * STRIDE + FIRST_CHILD] = child;
    }
    this.slots[slot] = child;
    if (this.size * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (let node = 1; node < this.size; node++) {
        this.slots[this.slotOf(nodes[node * STRIDE + PARENT], nodes[node * STRIDE + ELEMENT])] = node;
      }
    }
    return child;
  }

  private slotOf(parent: number, element: number): number {
    const { nodes, slots } = this;
    const mask = slots.length - 1;
    const hash = Math.imul(parent, 0x9e3779b1) ^ Math.imul(element, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const child = slots[slot];
      if (child === 0 || (nodes[child * STRIDE + PARENT] === parent && nodes[child * STRIDE + ELEMENT] === element)) {
        return slot;
      }
    }
  }
}

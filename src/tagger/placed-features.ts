import { grown } from "../buffers.ts";

/** A list of features, each with a number that says where it applies, in arrays that `Weights` can look up at once. */
export class PlacedFeatures {
  features = new Int32Array(64);
  places = new Int32Array(64);
  count = 0;

  add(feature: number, place: number): void {
    if (this.count === this.features.length) {
      this.features = grown(this.features, this.count + 1);
      this.places = grown(this.places, this.count + 1);
    }
    this.features[this.count] = feature;
    this.places[this.count++] = place;
  }

  clear(): void {
    this.count = 0;
  }
}

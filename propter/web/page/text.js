// A document's text, addressed as the server does: by code point, not by UTF-16 unit.

export class Text {
  constructor(string) {
    this.string = string;
    this.wide = [...string.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((found, n) => found.index - n);
    this.length = string.length - this.wide.length;
  }

  unit(offset) {
    return offset + firstIndex(this.wide, (wide) => wide >= offset);
  }

  slice([start, end]) {
    return this.string.slice(this.unit(start), this.unit(end));
  }
}

/** By bisection: `test` must fail for a first part of the items, and hold for the rest. */
export function firstIndex(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

export const spanOf = (quote) => [quote.start, quote.end];
export const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];

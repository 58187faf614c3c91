// The odds of a trap maze, in exact whole numbers.
//
// A world is the set of harmful letters, as a bit mask. `weigh(harmless, harmful)` is the weight of the
// worlds that agree with both masks, and `draw()` picks a world by its weight.

export function oddsFrom(data) {
  return data.chances ? new IndependentOdds(data.chances) : new ListedOdds(data.worlds, data.weights);
}

/** Return part / whole to a tenth of a percent. Only a certainty is rounded to 0% or 100%. */
export function percent(part, whole) {
  const tenths = Number((2000n * part + whole) / (2n * whole));
  if (tenths === 0 && part > 0n) return "<0.1%";
  if (tenths === 1000 && part < whole) return ">99.9%";
  return `${tenths / 10}%`;
}

export function lowestTerms(part, whole) {
  let [divisor, rest] = [whole, part];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return whole === divisor ? `${part / divisor}` : `${part / divisor}/${whole / divisor}`;
}

/** Return a number from 0 to limit - 1, each as likely as any other. */
function randomBelow(limit) {
  const bits = limit.toString(2).length;
  for (;;) {
    const words = crypto.getRandomValues(new Uint32Array(Math.ceil(bits / 32)));
    const joined = words.reduce((number, word) => (number << 32n) | BigInt(word), 0n);
    const drawn = BigInt.asUintN(bits, joined);
    if (drawn < limit) return drawn;
  }
}

class IndependentOdds {
  constructor(chances) {
    this.chances = chances.map((pair) => pair.map(BigInt));
  }

  weigh(harmless, harmful) {
    return this.chances.reduce((weight, [unlucky, outOf], index) => {
      const bit = 1 << index;
      return weight * ((harmless & bit ? 0n : unlucky) + (harmful & bit ? 0n : outOf - unlucky));
    }, 1n);
  }

  draw() {
    return this.worldWhere((unlucky, outOf) => randomBelow(outOf) < unlucky);
  }

  likeliest() {
    return this.worldWhere((unlucky, outOf) => 2n * unlucky >= outOf);
  }

  worldWhere(isHarmful) {
    return this.chances.reduce((world, chance, index) => world | (isHarmful(...chance) << index), 0);
  }
}

class ListedOdds {
  constructor(worlds, weights) {
    this.worlds = worlds;
    this.weights = weights.map(BigInt);
    this.weighed = new Map();
  }

  weigh(harmless, harmful) {
    const key = harmless * 2 ** 26 + harmful;
    if (!this.weighed.has(key)) {
      const agrees = (world) => (world & harmful) === harmful && !(world & harmless);
      const add = (sum, weight, index) => (agrees(this.worlds[index]) ? sum + weight : sum);
      this.weighed.set(key, this.weights.reduce(add, 0n));
    }
    return this.weighed.get(key);
  }

  draw() {
    let left = randomBelow(this.weigh(0, 0));
    return this.worlds.find((_, index) => {
      left -= this.weights[index];
      return left < 0n;
    });
  }

  likeliest() {
    const heavier = (best, weight, index) => (weight > this.weights[best] ? index : best);
    return this.worlds[this.weights.reduce(heavier, 0)];
  }
}

// What both games share: the turns played so far, and what to say when there is no live solver.
//
// A game also has `enter(cell, move)`, `outcome`, `report()`, `meter()`, `outlook()`, `advice()` and
// `look(cell)`. A turn has `cell`, and `stored`: its place in the stored solution, or null once that is left.

import { MOVE_NAMES } from "./grid.js";

export const LEFT_THE_SOLUTION = "You have left the stored solution. Undo to get back to it.";

export const ADRIFT = { value: "Unknown", note: "off the stored route" };

export class Game {
  constructor(grid, solution) {
    this.grid = grid;
    this.solution = solution;
    this.turns = [];
  }

  get now() {
    return this.turns.at(-1);
  }

  get moves() {
    return this.turns.length - 1;
  }

  /** Whether the page can no longer say what is best. */
  get adrift() {
    return Boolean(this.solution) && !this.solution.live && this.now.stored === null;
  }

  /** Make the move if it is legal, and return whether it was. */
  move(move) {
    const cell = this.grid.step(this.now.cell, move);
    if (this.outcome || cell < 0 || this.look(cell) === "sunk") return false;
    this.turns.push(this.enter(cell, move));
    return true;
  }

  undo() {
    if (this.moves > 0) this.turns.pop();
  }

  adviceToGo(move) {
    const best = this.solution.settled || this.solution.live;
    return { move, words: `${best ? "Hint" : "The best plan that was found"}: go ${MOVE_NAMES[move]}.` };
  }
}

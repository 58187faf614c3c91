// The timed game. The clock moves on by one second with each move. A map with no door may end anywhere.

import { ADRIFT, Game, LEFT_THE_SOLUTION, WALLED_IN } from "./game.js";
import { Grid } from "./grid.js";
import { TimedSolver } from "./timed_solver.js";
import { counted } from "./widgets.js";

export class TimedGame extends Game {
  constructor({ map, time, fill, solution }) {
    super(new Grid(map, "timed"), solution);
    this.letters = [];
    this.time = time;
    this.fill = fill;
    this.door = this.grid.marks.indexOf("D");
    this.usualLength = time;
    this.solver = solution?.live ? new TimedSolver(this.grid) : null;
    this.restart();
  }

  firstTurn() {
    return { cell: this.grid.marks.indexOf("S"), stored: 0 };
  }

  resume(attempt) {
    super.resume(attempt);
    this.used = new Uint8Array(this.grid.marks.length);
    for (const { cell } of this.turns) this.used[cell] = 1;
  }

  enter(cell, move) {
    this.used[cell] = 1;
    return { cell, stored: move === this.storedMove() ? this.now.stored + 1 : null };
  }

  undo() {
    if (this.moves > 0) this.used[this.now.cell] = 0;
    super.undo();
  }

  storedMove() {
    return this.solution?.path?.[this.now.stored];
  }

  get outcome() {
    if (this.moves === 0) return null;
    if (this.moves === this.time) return this.door < 0 || this.onDoor() ? "won" : "lost";
    return this.moves > this.time || this.onDoor() || this.stuck() ? "lost" : null;
  }

  report() {
    const { moves, time, outcome, fill } = this;
    if (!outcome) return this.stuck() ? WALLED_IN : "";
    if (outcome === "won") {
      if (fill) return "You win! The path covers every cell.";
      if (this.door < 0) return `You win! You kept moving until second ${time}.`;
      return `You win! You are on the door at second ${time} exactly.`;
    }
    const uncovered = `${counted(time - moves, "cell")} still to cover`;
    if (fill) return `You lose: ${this.onDoor() ? "this is the door" : "you are stuck"}, with ${uncovered}.`;
    if (this.onDoor()) return `You lose: this is second ${moves}, and the door opens at ${time}.`;
    if (moves >= time) return "You lose: the door opened and closed without you.";
    return "You lose: there is no floor left to step on.";
  }

  meter() {
    const { moves, time } = this;
    const share = moves / (time || 1);
    if (this.fill) return { name: "Covered", value: `${moves + 1} of ${time + 1}`, share };
    return { name: "Clock", value: `${moves} of ${time} s`, share };
  }

  outlook() {
    const name = "Can you still win?";
    if (this.outcome) return { name, value: this.outcome === "won" ? "Won" : "No", note: "the game is over" };
    if (this.adrift) return { name, ...ADRIFT };
    if (!this.solver && !this.solution.settled) return { name, value: "Unknown", note: "not settled" };
    return { name, value: this.nextMove() ? "Yes" : "No", note: "with best play" };
  }

  advice() {
    const move = this.nextMove();
    if (move) return this.adviceToGo(move);
    if (this.adrift) return { words: LEFT_THE_SOLUTION };
    const { path, settled, headline } = this.solution;
    const foundHere = path || (this.solver && !settled);
    return { words: foundHere ? "No path from here can win. Undo, and try another way." : headline };
  }

  nextMove() {
    const stored = this.storedMove();
    if (stored || !this.solver) return stored;
    const cell = this.solver.nextCell(this.now.cell, this.time - this.moves, this.used);
    return cell < 0 ? undefined : this.grid.moveBetween(this.now.cell, cell);
  }

  look(cell) {
    return this.used[cell] && cell !== this.now.cell ? "sunk" : null;
  }

  onDoor() {
    return this.now.cell === this.door;
  }

  stuck() {
    return this.grid.neighbours(this.now.cell).every((cell) => this.used[cell]);
  }
}

// The timed game. The clock moves on by one second with each move.

import { ADRIFT, Game, LEFT_THE_SOLUTION } from "./game.js";
import { Grid } from "./grid.js";
import { TimedSolver } from "./timed_solver.js";

export class TimedGame extends Game {
  constructor({ map, time, solution }) {
    super(new Grid(map, "X"), solution);
    this.goal = "D";
    this.letters = [];
    this.time = time;
    this.usualLength = time;
    this.solver = solution?.live ? new TimedSolver(this.grid) : null;
    this.restart();
  }

  restart() {
    const cell = this.grid.marks.indexOf("S");
    this.used = new Uint8Array(this.grid.marks.length);
    this.used[cell] = 1;
    this.turns = [{ cell, stored: 0 }];
  }

  enter(cell, move) {
    const { stored } = this.now;
    this.used[cell] = 1;
    // With no stored path there is nothing to leave.
    const follows = !this.solution?.path || move === this.storedMove();
    return { cell, stored: follows ? stored + 1 : null };
  }

  undo() {
    if (this.moves > 0) this.used[this.now.cell] = 0;
    super.undo();
  }

  storedMove() {
    return this.solution.path?.[this.now.stored];
  }

  get outcome() {
    if (this.onDoor()) return this.moves === this.time ? "won" : "lost";
    const stuck = this.grid.neighbours(this.now.cell).every((cell) => this.used[cell]);
    return stuck || this.moves === this.time ? "lost" : null;
  }

  report() {
    if (!this.outcome) return "";
    if (this.outcome === "won") return `You win! You are on the door at second ${this.time} exactly.`;
    if (this.onDoor()) return `You lose: this is second ${this.moves}, and the door opens at ${this.time}.`;
    if (this.moves === this.time) return "You lose: the door opened and closed without you.";
    return "You lose: there is no floor left to step on.";
  }

  meter() {
    const value = this.time < 1000 ? `${this.moves} of ${this.time} s` : `${this.moves} s`;
    return { name: "Clock", value, share: this.moves / (this.time || 1) };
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
    const { path, settled, summary } = this.solution;
    const foundHere = path || (this.solver && !settled);
    return { words: foundHere ? "No path from here reaches the door on time." : summary };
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
    return this.grid.marks[this.now.cell] === "D";
  }
}

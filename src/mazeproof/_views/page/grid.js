// The map. A cell is its index, row * width + column. A move is one of U, D, L and R.

export const MOVE_NAMES = { U: "up", D: "down", L: "left", R: "right" };

export class Grid {
  constructor(rows, wall) {
    this.rows = rows;
    this.wall = wall;
    this.height = rows.length;
    this.width = rows[0].length;
    this.marks = rows.join("");
  }

  /** Return [row, column]. */
  place(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  /** Return the cell that `move` leads to, or -1 at a wall or the edge. */
  step(cell, move) {
    const column = cell % this.width;
    if ((move === "L" && column === 0) || (move === "R" && column === this.width - 1)) return -1;
    const there = cell + { U: -this.width, D: this.width, L: -1, R: 1 }[move];
    return (this.marks[there] ?? this.wall) === this.wall ? -1 : there;
  }

  neighbours(cell) {
    return Object.keys(MOVE_NAMES)
      .map((move) => this.step(cell, move))
      .filter((there) => there >= 0);
  }

  /** Return the neighbours of every cell, for a search. */
  neighbourTable() {
    return Array.from(this.marks, (_, cell) => this.neighbours(cell));
  }

  moveBetween(cell, neighbour) {
    return Object.keys(MOVE_NAMES).find((move) => this.step(cell, move) === neighbour);
  }
}

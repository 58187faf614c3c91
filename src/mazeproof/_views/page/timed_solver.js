// Finishes a path in a small timed maze, by the method of the plain solver (_timed/plain/solver.py): depth-first
// search, cut short when too few cells of either chessboard colour can still be reached.

export class TimedSolver {
  constructor(grid) {
    this.neighbours = grid.neighbourTable();
    this.colours = Array.from(
      grid.marks,
      (_, cell) => grid.place(cell).reduce((row, column) => row + column) % 2,
    );
    this.door = grid.marks.indexOf("D");
  }

  /** Return the next cell of a path from `head` to the door in `left` moves that avoids `used`, or -1. */
  nextCell(head, left, used) {
    if (!this.canGoOn(head, left, used)) return -1;
    for (const cell of this.neighbours[head].filter((near) => !used[near])) {
      used[cell] = 1;
      const works = cell === this.door ? left === 1 : this.nextCell(cell, left - 1, used) >= 0;
      used[cell] = 0;
      if (works) return cell;
    }
    return -1;
  }

  canGoOn(head, left, used) {
    const colour = this.colours[head];
    if (left <= 0 || (colour ^ this.colours[this.door]) !== left % 2) return false;
    const distances = new Map([[head, 0]]);
    const usable = [0, 0];
    for (const [here, distance] of distances) {
      const open = this.neighbours[here].filter((near) => !used[near] || near === head);
      // A cell with one way in has no way out.
      if (here !== head && (open.length > 1 || here === this.door)) usable[this.colours[here] ^ colour] += 1;
      if (here === this.door) continue;
      for (const there of open) {
        if (!distances.has(there)) distances.set(there, distance + 1);
      }
    }
    const near = (distances.get(this.door) ?? Infinity) <= left;
    return near && usable[0] >= Math.floor(left / 2) && usable[1] >= Math.ceil(left / 2);
  }
}

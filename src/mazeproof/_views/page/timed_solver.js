// Finishes a path in a small timed maze, by the method of the plain solver (_timed/plain/solver.py): depth-first
// search, cut short when too few cells of either chessboard colour can still be reached.

export class TimedSolver {
  constructor(grid) {
    this.neighbours = grid.neighbourTable();
    this.colours = Array.from(grid.marks, (_, cell) => grid.colour(cell));
    this.door = grid.marks.indexOf("D");
  }

  /** Return the next cell of a winning path of `left` moves from `head` that avoids `used`, or -1. */
  nextCell(head, left, used) {
    if (!this.canGoOn(head, left, used)) return -1;
    for (const cell of this.neighbours[head].filter((near) => !used[near])) {
      used[cell] = 1;
      const works =
        left === 1
          ? this.door < 0 || cell === this.door
          : cell !== this.door && this.nextCell(cell, left - 1, used) >= 0;
      used[cell] = 0;
      if (works) return cell;
    }
    return -1;
  }

  canGoOn(head, left, used) {
    const { door, colours } = this;
    if (left <= 0 || (door >= 0 && (colours[head] ^ colours[door]) !== left % 2)) return false;
    const distances = new Map([[head, 0]]);
    const usable = [0, 0];
    let lastCells = 0;
    for (const [here, distance] of distances) {
      const open = this.neighbours[here].filter((near) => !used[near] || near === head);
      const colour = colours[here] ^ colours[head];
      // A cell with one way in has no way out, so it can only be the last.
      if (here !== head && open.length > 1) usable[colour] += 1;
      else if (here !== head && (door < 0 || here === door) && colour === left % 2) lastCells = 1;
      if (here === door) continue;
      for (const there of open) {
        if (!distances.has(there)) distances.set(there, distance + 1);
      }
    }
    usable[left % 2] += lastCells;
    const near = door < 0 || (distances.get(door) ?? Infinity) <= left;
    return near && usable[0] >= Math.floor(left / 2) && usable[1] >= Math.ceil(left / 2);
  }
}

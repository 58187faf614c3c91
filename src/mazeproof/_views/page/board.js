// Draws a game on a canvas. A map that would be too small to play shows only the part around the player.
// After `aim`, one unit is one cell, and cell (row, column) has its centre at (column, row).

const LARGEST_PITCH = 104;
const LEAST_HEIGHT = 240;
const CLOSE_PITCH = 30;
const SMALLEST_LETTERED_PITCH = 9;
const STEP_MILLISECONDS = 130;
const SINK_MILLISECONDS = 420;
const TRAIL_LENGTH = 2000;
const COLOURS = [
  ...["ink", "muted", "accent", "good", "bad", "on-colour", "player", "face"],
  ...["floor", "wall", "water", "trap-saturation", "trap-lightness"],
];
const ANGLES = { R: 0, D: Math.PI / 2, L: Math.PI, U: -Math.PI / 2 };

export class Board {
  constructor(canvas, game) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.game = game;
    this.grid = game.grid;
    this.whole = null; // whether all of the map is shown; `refit` chooses until the player does
    this.hint = null;
    this.movedAt = -Infinity;
    this.frame = 0;
  }

  room() {
    const stage = this.canvas.parentElement;
    const taken = stage.offsetTop + Number(getComputedStyle(stage).getPropertyValue("--room-below"));
    return [stage.clientWidth, Math.max(LEAST_HEIGHT, document.documentElement.clientHeight - taken)];
  }

  fittingPitch() {
    const [width, height] = this.room();
    return Math.min(LARGEST_PITCH, width / this.grid.width, height / this.grid.height);
  }

  get zoomable() {
    return this.fittingPitch() < CLOSE_PITCH * 0.7;
  }

  /** Take up a new window size, zoom or theme. */
  refit() {
    this.whole ??= this.fittingPitch() >= SMALLEST_LETTERED_PITCH + 1;
    const pitch = this.whole || !this.zoomable ? this.fittingPitch() : CLOSE_PITCH;
    const exact = pitch * devicePixelRatio;
    this.scale = exact >= 4 ? Math.floor(exact) : exact; // Whole pixels leave no seams between cells.
    this.pitch = this.scale / devicePixelRatio;
    const [width, height] = this.room();
    this.columns = Math.min(this.grid.width, Math.floor(width / this.pitch + 0.01));
    this.rows = Math.min(this.grid.height, Math.floor(height / this.pitch + 0.01));
    this.canvas.width = Math.ceil(this.columns * this.scale);
    this.canvas.height = Math.ceil(this.rows * this.scale);
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    const style = getComputedStyle(this.canvas);
    this.colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.draw();
  }

  /** Show the game as it stands, with the last move animated if `moved`. */
  update(moved, hint) {
    const still = !moved || this.pitch < 4 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.movedAt = still ? -Infinity : performance.now();
    this.hint = hint;
    this.drawSoon();
  }

  /** Return the move that leads from the player towards a point of the window, if it is not on the player. */
  moveTowards(clientX, clientY) {
    const box = this.canvas.getBoundingClientRect();
    const [row, column] = this.grid.place(this.game.now.cell);
    const across = (clientX - box.left) / this.pitch + this.left - column - 0.5;
    const down = (clientY - box.top) / this.pitch + this.top - row - 0.5;
    return Math.max(Math.abs(across), Math.abs(down)) < 0.5 ? null : moveAlong(across, down);
  }

  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const elapsed = performance.now() - this.movedAt;
    const player = this.playerPlace(Math.min(1, elapsed / STEP_MILLISECONDS));
    this.aim(player);
    this.drawCells();
    this.drawSinking(elapsed / SINK_MILLISECONDS);
    this.drawTrail(player);
    this.drawGoalBeacon();
    this.drawPlayer(player);
    this.drawHint();
    if (elapsed < SINK_MILLISECONDS) this.drawSoon();
  }

  playerPlace(progress) {
    const from = this.grid.place((this.game.turns.at(-2) ?? this.game.now).cell);
    return this.grid.place(this.game.now.cell).map((to, axis) => from[axis] + (to - from[axis]) * progress);
  }

  aim([row, column]) {
    const corner = (at, shown, all) => Math.max(0, Math.min(all - shown, at + 0.5 - shown / 2));
    this.top = corner(row, this.rows, this.grid.height);
    this.left = corner(column, this.columns, this.grid.width);
    const [x, y] = [this.left, this.top].map((edge) => this.scale / 2 - Math.round(edge * this.scale));
    this.pen.setTransform(this.scale, 0, 0, this.scale, x, y);
    this.pen.textAlign = "center";
    this.pen.lineCap = "round";
    this.pen.lineJoin = "round";
  }

  drawCells() {
    const { pen, grid } = this;
    pen.fillStyle = this.colours.floor;
    pen.fillRect(this.left - 1, this.top - 1, this.columns + 2, this.rows + 2);
    const [bottom, right] = [Math.ceil(this.top + this.rows), Math.ceil(this.left + this.columns)];
    for (let row = Math.floor(this.top); row < bottom; row += 1) {
      for (let column = Math.floor(this.left); column < right; column += 1) {
        this.drawCell(row * grid.width + column, row, column);
      }
    }
  }

  drawCell(cell, row, column) {
    const { pen, colours } = this;
    const mark = this.grid.marks[cell];
    const [fill, ink] = this.paints(mark, this.game.look(cell));
    if (fill) {
      pen.fillStyle = fill;
      const side = Number.isInteger(this.scale) ? 1 : 1 + 0.6 / this.scale; // An overlap hides the seams.
      pen.fillRect(column - 0.5, row - 0.5, side, side);
    }
    if (this.pitch < SMALLEST_LETTERED_PITCH || mark === this.grid.wall) return;
    pen.globalAlpha = 0.12;
    pen.fillStyle = colours.ink;
    pen.fillRect(column - 0.5, row - 0.5, 1, 1 / this.pitch);
    pen.fillRect(column - 0.5, row - 0.5, 1 / this.pitch, 1);
    pen.globalAlpha = 1;
    if (mark !== ".") this.write(mark, row, column, ink);
  }

  /** Return a cell's fill, if it is not the floor's, and the colour of its mark. */
  paints(mark, look) {
    const { colours } = this;
    if (mark === this.grid.wall) return [colours.wall];
    if (mark === this.game.goal) return [colours.good, colours["on-colour"]];
    if (look === "sunk") return [colours.water, colours.ink];
    if (look === "harmful") return [colours.bad, colours["on-colour"]];
    if (look === "harmless") return [null, colours.good];
    if (look !== "unknown") return [null, colours.muted];
    return [
      `hsl(${this.game.hues[mark]} ${colours["trap-saturation"]} ${colours["trap-lightness"]})`,
      colours.ink,
    ];
  }

  write(words, row, column, colour, size = Math.max(0.4, Math.min(0.8, 14 / this.pitch))) {
    const { pen } = this;
    // Browsers set tiny fonts badly, so the text is set in pixels.
    pen.save();
    pen.translate(column, row + 0.35 * size);
    pen.scale(1 / this.scale, 1 / this.scale);
    pen.font = `600 ${size * this.scale}px system-ui, sans-serif`;
    pen.fillStyle = colour;
    pen.fillText(words, 0, 0);
    pen.restore();
  }

  drawSinking(progress) {
    const cell = this.game.turns.at(-2)?.cell;
    if (progress >= 1 || cell === undefined || this.game.look(cell) !== "sunk") return;
    const [row, column] = this.grid.place(cell);
    const side = 1 - progress ** 2;
    this.pen.fillStyle = this.colours.floor;
    this.pen.fillRect(column - side / 2, row - side / 2, side, side);
  }

  drawTrail([row, column]) {
    const { pen } = this;
    pen.beginPath();
    for (const { cell } of this.game.turns.slice(-TRAIL_LENGTH, -1)) {
      pen.lineTo(...this.grid.place(cell).reverse());
    }
    pen.lineTo(column, row);
    pen.globalAlpha = 0.4;
    pen.strokeStyle = this.colours.accent;
    pen.lineWidth = Math.max(0.1, Math.min(0.4, 3 / this.pitch));
    pen.stroke();
    pen.globalAlpha = 1;
  }

  /** Mark a goal whose cell is too small to see. */
  drawGoalBeacon() {
    const goal = this.grid.marks.indexOf(this.game.goal);
    if (goal < 0 || this.pitch >= SMALLEST_LETTERED_PITCH) return;
    const [row, column] = this.grid.place(goal);
    this.disc(row, column, 9 / this.pitch, this.colours.good);
    this.write(this.game.goal, row, column, this.colours["on-colour"], 12 / this.pitch);
  }

  drawPlayer([row, column]) {
    const { pen, colours } = this;
    const radius = Math.max(0.32, 7 / this.pitch);
    const { outcome } = this.game;
    this.disc(row, column, radius, colours.player);
    pen.fillStyle = colours.face;
    pen.lineWidth = radius / 8;
    for (const side of [-1, 1]) {
      pen.beginPath();
      pen.arc(column + side * radius * 0.34, row - radius * 0.2, radius * 0.13, 0, 2 * Math.PI);
      pen.fill();
    }
    const smile = { won: 0.75, lost: 0 }[outcome] ?? 0.5;
    pen.beginPath();
    pen.moveTo(column - radius * 0.38, row + radius * 0.32);
    pen.quadraticCurveTo(column, row + radius * smile, column + radius * 0.38, row + radius * 0.32);
    pen.stroke();
  }

  disc(row, column, radius, fill) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(column, row, radius, 0, 2 * Math.PI);
    this.fillWithHalo(fill, radius / 5);
  }

  drawHint() {
    if (!this.hint) return;
    const { pen } = this;
    const size = Math.max(1, 28 / this.pitch);
    pen.save();
    pen.translate(...this.grid.place(this.game.now.cell).reverse());
    pen.rotate(ANGLES[this.hint]);
    pen.scale(size, size);
    pen.beginPath();
    pen.moveTo(0.44, -0.22);
    pen.lineTo(0.76, 0);
    pen.lineTo(0.44, 0.22);
    pen.closePath();
    this.fillWithHalo(this.colours.player, 0.07);
    pen.restore();
  }

  fillWithHalo(fill, width) {
    const { pen } = this;
    pen.strokeStyle = this.colours.face;
    pen.lineWidth = width;
    pen.stroke();
    pen.fillStyle = fill;
    pen.fill();
  }
}

/** Return the move that is nearest to a direction on the screen. */
export function moveAlong(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "R" : "L";
  return down > 0 ? "D" : "U";
}

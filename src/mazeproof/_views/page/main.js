// Joins the game, the board and the panel to the keys, the buttons and the touch screen.

import { Board, moveAlong } from "./board.js";
import { byId, chosenWorld, preparePanel, showPanel } from "./panel.js";
import { TimedGame } from "./timed_game.js";
import { TrapGame } from "./trap_game.js";

const MOVE_KEYS = {
  arrowup: "U",
  arrowdown: "D",
  arrowleft: "L",
  arrowright: "R",
  w: "U",
  s: "D",
  a: "L",
  d: "R",
};
const BUTTON_KEYS = { h: "hint", u: "undo", z: "undo", backspace: "undo", r: "restart" };
const SHORTEST_SWIPE = 24;
// Watching takes about 20 seconds at most: on a long path each beat makes several moves.
const WATCH_MILLISECONDS = 20000;
const [SLOWEST_BEAT, FASTEST_BEAT] = [450, 40];

const maze = JSON.parse(byId("maze").textContent);
const game = maze.game === "traps" ? new TrapGame(maze) : new TimedGame(maze);
const board = new Board(byId("board"), game);
let watching = null;

function refresh({ moved = false, advice = null } = {}) {
  showPanel(game, advice);
  board.update(moved, advice?.move);
}

function play(move) {
  stopWatching();
  if (move && game.move(move)) refresh({ moved: true });
}

function startWatching() {
  game.restart(chosenWorld());
  refresh();
  const eachMove = WATCH_MILLISECONDS / Math.min(game.usualLength, game.grid.marks.length);
  const beat = Math.min(SLOWEST_BEAT, Math.max(FASTEST_BEAT, eachMove));
  const movesPerBeat = Math.max(1, Math.round(beat / eachMove));
  watching = setInterval(watchMoves, beat, movesPerBeat);
  board.whole ||= movesPerBeat > 1; // Close up, the map would only flicker past.
  refit();
  byId("watch").textContent = "Stop";
  byId("board").scrollIntoView({ block: "nearest" });
}

function watchMoves(count) {
  for (let made = 0; made < count && !game.outcome; made += 1) {
    const advice = game.advice();
    if (!advice.move) {
      stopWatching();
      refresh({ advice });
      return;
    }
    game.move(advice.move);
  }
  if (game.outcome) stopWatching();
  refresh({ moved: true });
}

function stopWatching() {
  clearInterval(watching);
  watching = null;
  byId("watch").textContent = "Watch the solution";
}

function refit() {
  byId("zoom").hidden = !board.zoomable;
  board.refit();
  byId("zoom").textContent = board.whole ? "Close up" : "Whole map";
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light" : "Dark";
  refit();
}

function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/** A button that takes the game out of the hands of "Watch the solution". */
function onCommand(id, action) {
  onClick(id, () => {
    stopWatching();
    action();
  });
}

function listenToButtons() {
  onClick("pad", (event) => play(event.target.dataset.move));
  onCommand("hint", () => refresh({ advice: game.advice() }));
  onCommand("undo", () => {
    game.undo();
    refresh();
  });
  onCommand("restart", () => {
    game.restart();
    refresh();
  });
  onClick("watch", () => (watching === null ? startWatching() : stopWatching()));
  onClick("theme", () => setTheme(document.documentElement.dataset.theme !== "dark"));
  onClick("zoom", () => {
    board.whole = !board.whole;
    refit();
  });
  byId("choices").addEventListener("change", stopWatching);
}

function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key in MOVE_KEYS) play(MOVE_KEYS[key]);
    else if (key in BUTTON_KEYS && !byId(BUTTON_KEYS[key]).hidden) byId(BUTTON_KEYS[key]).click();
    else return;
    event.preventDefault();
  });
}

function listenToPointer() {
  let pressed = null;
  byId("board").addEventListener("pointerdown", (event) => {
    pressed = event.button === 0 ? event : null;
    event.target.setPointerCapture(event.pointerId);
  });
  byId("board").addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!pressed) return;
    const [across, down] = [clientX - pressed.clientX, clientY - pressed.clientY];
    pressed = null;
    const swiped = Math.hypot(across, down) >= SHORTEST_SWIPE;
    play(swiped ? moveAlong(across, down) : board.moveTowards(clientX, clientY));
  });
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", () => setTheme(darkSystem.matches));
preparePanel(game);
refresh();
setTheme(darkSystem.matches);
addEventListener("resize", refit);
listenToButtons();
listenToKeys();
listenToPointer();

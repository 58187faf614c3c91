// The words and gauges beside the board.

import { LEFT_THE_SOLUTION } from "./game.js";
import { percent } from "./odds.js";

const HOW_TO_PLAY = "Move with the arrow keys or the buttons, or tap or swipe the map.";

export function byId(id) {
  return document.getElementById(id);
}

/** Hide what this game has no use for, and offer a choice of harmful letters. */
export function preparePanel(game) {
  for (const id of ["outlook", "hint", "solution"]) byId(id).hidden = !game.solution;
  if (game.letters.length === 0) return;
  byId("knowledge").hidden = false;
  byId("world").hidden = false;
  const likeliest = game.odds.likeliest();
  for (const [index, letter] of game.letters.entries()) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", value: letter });
    box.checked = Boolean(likeliest & (1 << index));
    byId("choices").append(chip("label", game.hues[letter], box, letter));
  }
  byId("choices").addEventListener("change", () => showWorld(game));
  showWorld(game);
}

/** Return the letters that are ticked, as a bit mask. */
export function chosenWorld() {
  const boxes = [...byId("choices").querySelectorAll("input")];
  return boxes.reduce((world, box, index) => world | (box.checked << index), 0);
}

/** Show the game as it stands. `advice` replaces the report of the last move. */
export function showPanel(game, advice) {
  const meter = game.meter();
  byId("meter-name").textContent = meter.name;
  byId("meter-value").textContent = meter.value;
  byId("meter-bar").style.width = `${100 * meter.share}%`;
  if (game.solution) showOutlook(game);
  if (game.letters.length > 0) showKnowledge(game);

  const [row, column] = game.grid.place(game.now.cell);
  byId("board").setAttribute("aria-label", `The maze. You are at row ${row}, column ${column}.`);
  byId("status").textContent = advice?.words ?? statusWords(game);
  byId("status").className = game.outcome ?? "";
  byId("undo").disabled = game.moves === 0;
  byId("hint").disabled = Boolean(game.outcome);
  for (const button of byId("pad").children) {
    button.classList.toggle("hinted", button.dataset.move === advice?.move);
  }
}

function statusWords(game) {
  if (game.outcome) return game.report();
  if (game.adrift) return `${game.report()} ${LEFT_THE_SOLUTION}`.trim();
  return game.report() || (game.moves === 0 ? HOW_TO_PLAY : `Move ${game.moves}.`);
}

function showOutlook(game) {
  const { name, value, note } = game.outlook();
  byId("outlook-name").textContent = name;
  byId("outlook-value").textContent = value;
  byId("outlook-note").textContent = note;
}

function showKnowledge(game) {
  const items = game.knowledge().map(({ letter, state, words }) => {
    const name = Object.assign(document.createElement("b"), { textContent: letter });
    return Object.assign(chip("li", game.hues[letter], name, ` ${words}`), { className: state });
  });
  byId("letters").replaceChildren(...items);
}

function showWorld(game) {
  const world = chosenWorld();
  const weight = game.odds.weigh((2 ** game.letters.length - 1) ^ world, world);
  byId("watch").disabled = weight === 0n;
  byId("world-chance").textContent =
    weight === 0n
      ? "That never happens in this maze."
      : `That happens in ${percent(weight, game.odds.weigh(0, 0))} of games.`;
}

function chip(tag, hue, ...content) {
  const element = document.createElement(tag);
  element.style.setProperty("--hue", hue);
  element.append(...content);
  return element;
}

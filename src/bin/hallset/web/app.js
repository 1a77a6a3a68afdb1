// The page that `hallset serve` shows: what the user is working on, and the actions on it.

/** @import { Answer, Board, Moves, Picture, PuzzleJson, Story } from "./scene" */
import { ask, cancel, tell } from "./api.js";
import { drawBoard } from "./board.js";
import { drawContrast } from "./contrast.js";
import { button, byId, html, onSubmit, part } from "./dom.js";
import { Editor } from "./editor.js";
import { drawGraph } from "./graph.js";
import { download, standalone } from "./saving.js";
import { offerSources, SAMPLES } from "./sources.js";
import { after, Stepper } from "./stepper.js";
import { recall, store } from "./storage.js";

/**
 * @typedef {object} Work All that a reload keeps.
 * @property {PuzzleJson} [puzzle]
 * @property {string} tab
 * @property {"solve" | "hint" | "explain"} [shown]
 * @property {number} step
 * @property {{ unit: number } | { view: number, digit: number }} [graph]
 * @property {Record<string, string>} fields
 */
const tabs = [...document.querySelectorAll("button[data-tab]")];
const kept = ["scheme", "scheme-a", "scheme-b"].map((id) => byId(id, HTMLInputElement));
const [views, viewDigits] = ["view", "view-digit"].map((id) => byId(id, HTMLSelectElement));

/** @type {Work} */
let work = { tab: "puzzle", step: 0, fields: {} };
/** @type {Board | undefined} */
let current;
/** @type {Stepper | undefined} */
let stepper;
/** @type {Picture} */
let onBoard = { digits: [] };

const editor = new Editor(part("board"), () => current, {
  move: describeCell,
  mayWrite: () => work.tab === "puzzle",
  write,
  line(kind, index) {
    const units = current?.units ?? [];
    const own = units.findIndex((unit) => unit[kind] === index && unit.cells.includes(editor.cell));
    showGraph({ unit: own < 0 ? units.findIndex((unit) => unit[kind] === index) : own });
  },
});

function remember() {
  if (!current) return;
  work = { ...work, puzzle: current.puzzle, fields: Object.fromEntries(kept.map(({ id, value }) => [id, value])) };
  try {
    store(work);
  } catch {
    tell("the browser will not store this puzzle, so a reload loses it.", true);
  }
}

/** @returns {{ puzzle?: PuzzleJson, moves: Moves }} */
function position() {
  return { puzzle: current?.puzzle, moves: stepper?.moves() ?? { placed: [], removed: [] } };
}

/** @param {Picture} [picture] */
function show(picture) {
  if (!current) return;
  const { givens, has_marks, clashes } = current;
  const plain = has_marks ? after(current, position().moves) : { digits: givens };
  onBoard = picture ?? stepper?.picture() ?? plain;
  drawBoard(part("board"), current, { flagged: clashes.cells, ...onBoard });
  describeCell();
  remember();
}

function describeCell() {
  if (!current) return;
  const { names, symbols, units, givens } = current;
  const { cell } = editor;
  const marks = onBoard.candidates?.[cell].map((digit) => symbols[digit - 1]).join(" ");
  const content = symbols[onBoard.digits[cell] - 1] ?? (marks ? `candidates ${marks}` : "blank");
  part("cell").textContent = `${names[cell]}: ${content}${givens[cell] ? ", given" : ""}`;
  const own = [...units.entries()].filter(([, unit]) => unit.cells.includes(cell) && unit.cells.length > 1);
  if (part("units").dataset.of !== `${cell}`) {
    part("units").dataset.of = `${cell}`;
    part("units").replaceChildren(
      "Graph of",
      ...own.map(([unit, { name }]) => button(name, () => showGraph({ unit }))),
    );
  }
  editor.draw(current);
}

/** @param {string} tab */
function turnTo(tab) {
  work.tab = tab;
  document.body.dataset.tab = tab;
  for (const choice of tabs) choice.setAttribute("aria-pressed", String(choice.getAttribute("data-tab") === tab));
}

/** Drops all that was found for the puzzle as it was. */
function forget() {
  stepper = undefined;
  work = { ...work, shown: undefined, step: 0, graph: undefined };
  for (const id of ["stepper", "graph", "contrast"]) part(id).replaceChildren();
}

/** @param {Board | undefined} board */
function openBoard(board) {
  if (!board) return;
  current = board;
  editor.cell = 0;
  delete part("units").dataset.of;
  part("caption").textContent = board.caption.join(" ");
  const keys = board.symbols.map((symbol, index) => button(symbol, () => write(editor.cell, index + 1)));
  const erase = button("Erase", () => write(editor.cell, 0));
  part("keys").replaceChildren(...keys, erase);
  views.replaceChildren(...board.views.map((name) => html("option", {}, name)));
  viewDigits.replaceChildren(...board.symbols.map((symbol) => html("option", {}, symbol)));
  forget();
  tell(board.clashes.text);
  show();
}

/**
 * @param {number} cell
 * @param {number} digit
 */
async function write(cell, digit) {
  if (!current || current.givens[cell] === digit) return;
  const { puzzle, places, symbols, givens, digits } = current;
  const [row, column] = places[cell];
  givens[cell] = digits[cell] = puzzle.grid[row][column] = digit;
  if (puzzle.candidates) puzzle.candidates[row][column] = symbols.map((_, index) => index + 1);
  puzzle.solution = undefined;
  forget();
  show();
  await refresh();
}

/** Has the server judge the puzzle as typed. Returns false if that was overtaken. */
async function refresh() {
  /** @type {Board | undefined} */
  const board = await ask("open", { puzzle: current?.puzzle });
  if (!board) return false;
  current = board;
  tell(board.clashes.text);
  show();
  return true;
}

async function solve() {
  /** @type {Answer | undefined} */
  const answer = (await refresh()) ? await ask("solve", { puzzle: current?.puzzle }) : undefined;
  if (answer) showAnswer(answer);
}

/** @param {Answer} answer */
function showAnswer(answer) {
  if (!current) return;
  forget();
  work.shown = "solve";
  tell(answer.text);
  show({ digits: answer.digits ?? current.givens, flagged: answer.cells });
}

/**
 * @param {"hint" | "explain"} mode
 * @param {number} step
 */
async function explain(mode, step) {
  /** @type {Story | undefined} */
  const story = (await refresh()) ? await ask(mode, { puzzle: current?.puzzle, scheme: kept[0].value }) : undefined;
  if (!story || !current) return;
  forget();
  work.shown = mode;
  turnTo("steps");
  stepper = new Stepper(part("stepper"), current, story, () => {
    work.step = stepper?.at ?? 0;
    show();
  });
  stepper.go(step);
}

/** Steps follow even from a wrong given, so a hint first looks for a solution. */
async function hint() {
  /** @type {Answer | undefined} */
  const answer = await ask("solve-briefly", { puzzle: current?.puzzle });
  if (!answer) return;
  if (answer.is_unsatisfiable) return showAnswer(answer);
  await explain(work.shown === "explain" || work.shown === "hint" ? "explain" : "hint", stepper ? stepper.at + 1 : 0);
  if (stepper && !answer.digits)
    tell("No solution was found in a short search, so this step assumes that there is one.");
}

/** @param {NonNullable<Work["graph"]>} choice */
async function showGraph(choice) {
  const graph = (await refresh()) ? await ask("graph", { ...position(), graph: choice }) : undefined;
  if (!graph || !current) return;
  const marks = after(current, position().moves);
  work.graph = choice;
  turnTo("graph");
  drawGraph(part("graph"), graph, (set) => show({ ...marks, ...set, area: graph.cells }));
}

async function compare() {
  const sides = await ask("compare", { ...position(), schemes: [kept[1].value, kept[2].value] });
  if (!sides || !current) return;
  tell("");
  drawContrast(part("contrast"), current, sides);
  remember();
}

/** @param {string} tab */
async function visit(tab) {
  turnTo(tab);
  if (tab === "graph" && work.graph) await showGraph(work.graph);
  else if (tab === "compare") await compare();
  else if (work.shown === "solve") remember();
  else show();
}

/**
 * @param {string} kind
 * @param {string} name
 */
async function save(kind, name) {
  const text = await ask(`save-${kind}`, { ...position(), scheme: kept[0].value });
  if (text) download(name, text);
}

/** @type {(selector: string, name: string) => void} */
function savePicture(selector, name) {
  const picture = [...document.querySelectorAll(selector)].find((one) => one.checkVisibility());
  if (picture instanceof SVGSVGElement) download(name, standalone(picture));
  else tell("no such picture is showing.", true);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  solve,
  hint,
  explain: () => explain("explain", 0),
  rate: async () => {
    const text = await ask("rate", { puzzle: current?.puzzle });
    if (text) tell(text);
  },
  reset: () => {
    forget();
    refresh();
  },
  cancel: () => {
    cancel();
    tell("Cancelled.");
  },
  "show-view": () => showGraph({ view: views.selectedIndex, digit: viewDigits.selectedIndex + 1 }),
  "save-position": () => save("position", "position.json"),
  "save-trace": () => save("trace", "trace.json"),
  "save-page": () => save("page", "explanation.html"),
  "save-board": () => savePicture("svg.board", "board.svg"),
  "save-graph": () => savePicture("svg.graph", "graph.svg"),
};

async function start() {
  const saved = { ...work, ...recall() };
  for (const field of kept) field.value = saved.fields[field.id] ?? field.value;
  turnTo("puzzle");
  const [name, request] = Object.entries(SAMPLES)[0];
  // A click would drop the request for the stored puzzle.
  document.body.inert = true;
  const board = await (saved.puzzle ? ask("open", { puzzle: saved.puzzle }) : ask("generate", { ...request, name }));
  document.body.inert = false;
  if (!board) return;
  openBoard(board);
  if (saved.shown) await (saved.shown === "solve" ? solve() : explain(saved.shown, saved.step));
  work.graph = saved.graph;
  await visit(saved.tab);
}

for (const [id, action] of Object.entries(ACTIONS)) part(id).addEventListener("click", action);
for (const choice of tabs) choice.addEventListener("click", () => visit(choice.getAttribute("data-tab") ?? ""));
onSubmit("rules-form", ACTIONS.explain);
onSubmit("compare-form", compare);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !part("working").hidden) ACTIONS.cancel();
  else if (work.tab === "steps") stepper?.press(event);
});
offerSources(openBoard);
start();

// Draws a permutation graph, and lists its Hall sets.

/** @import { Graph, GraphNode, HallSet } from "./scene" */
import { button, html, svg } from "./dom.js";

const ROW = 36;
const NODE = { width: 84, height: 26 };
const [LEFT, RIGHT] = [66, 314];
const TOP = 44;

/**
 * Components are lettered, so that colour is not all that tells them apart.
 * @param {GraphNode} node
 * @param {number} x
 * @param {number} y
 * @param {boolean} isInSet
 */
function node({ label, component }, x, y, isInSet) {
  const fill = component === null ? "var(--paper)" : `var(--component-${component % 6})`;
  const letter = component === null ? "" : String.fromCharCode(65 + (component % 26));
  const shape = { x: x - NODE.width / 2, y: y - NODE.height / 2, ...NODE, rx: x === LEFT ? 3 : NODE.height / 2 };
  return svg(
    "g",
    { class: isInSet ? "node in-set" : "node" },
    svg("rect", { ...shape, fill }),
    svg("text", { x, y }, label),
    svg("text", { class: "letter", x: x + (x === LEFT ? -1 : 1) * (NODE.width / 2 + 13), y }, letter),
  );
}

/**
 * @param {Graph} graph
 * @param {HallSet | undefined} set
 */
function picture(graph, set) {
  const rows = Math.max(graph.left.length, graph.right.length);
  /** @type {(index: number, side: GraphNode[]) => number} */
  const y = (index, side) => TOP + ROW * (index + (rows - side.length) / 2);
  const edges = graph.edges.map(([kind, left, right]) => {
    const [x1, x2] = [LEFT + NODE.width / 2, RIGHT - NODE.width / 2];
    return svg("line", { class: `edge ${kind}`, x1, y1: y(left, graph.left), x2, y2: y(right, graph.right) });
  });
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${LEFT + RIGHT} ${TOP + ROW * rows - 14}`, role: "img", "aria-label": graph.title },
    svg("text", { class: "letter", x: LEFT, y: 12 }, graph.sides[0]),
    svg("text", { class: "letter", x: RIGHT, y: 12 }, graph.sides[1]),
    ...edges,
    ...graph.left.map((one, at) => node(one, LEFT, y(at, graph.left), set?.left.includes(at) ?? false)),
    ...graph.right.map((one, at) => node(one, RIGHT, y(at, graph.right), set?.right.includes(at) ?? false)),
  );
}

/**
 * @param {HTMLElement} place
 * @param {Graph} graph
 * @param {(set: HallSet | undefined) => void} [onChoice] Lists the sets, and is told which is shown.
 */
export function drawGraph(place, graph, onChoice) {
  const frame = html("div");
  const choices = graph.sets.map((set, index) => button(set.text, () => choose(index)));
  /** @param {number} index */
  const choose = (index) => {
    for (const [at, choice] of choices.entries()) choice.setAttribute("aria-pressed", String(at === index));
    frame.replaceChildren(graph.left.length ? picture(graph, graph.sets[index]) : "");
    onChoice?.(graph.sets[index]);
  };
  const key = Object.entries({ matched: "matched", kept: "kept", removed: "doomed" }).map(([kind, name]) =>
    html("span", {}, svg("svg", { viewBox: "0 0 30 10" }, svg("path", { class: `edge ${kind}`, d: "M0 5h30" })), name),
  );
  const remarks = ["A, B: components", "thick outline: the Hall set"].map((remark) => html("span", {}, remark));
  place.replaceChildren(
    html("h3", {}, graph.title),
    html("p", {}, graph.text),
    html("div", { class: "sets" }, ...(onChoice ? choices : [])),
    frame,
    html("p", { class: "key" }, ...key, ...remarks),
  );
  choose(0);
}

// Draws a position. Every mark has a shape as well as a colour.

/** @import { Board, Candidate, Picture } from "./scene" */
import { reveal, svg } from "./dom.js";

/** The fewest pixels for the font of a pencil mark, and for a cell. A larger board scrolls. */
const LEAST = { mark: 9, cell: 24 };
const WIDEST_CELL = 84;

/**
 * @param {Board} board
 * @param {number} cell
 */
function corner(board, cell) {
  const [row, column] = board.places[cell];
  return { x: board.margin + column * board.cell, y: board.margin + row * board.cell };
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {string} kind
 */
export function square(board, cell, kind) {
  return svg("rect", { class: kind, ...corner(board, cell), width: board.cell, height: board.cell, "data-cell": cell });
}

/**
 * Where pencil marks go in a cell. A cage's sum needs room above them.
 * @param {Board} board
 */
function slots(board) {
  const across = Math.ceil(Math.sqrt(board.symbols.length));
  const [side, top] = board.labels.some(Boolean) ? [6, 15] : [2, 2];
  const [width, height] = [(board.cell - 2 * side) / across, (board.cell - top - side) / across];
  /** @param {Candidate} candidate */
  const at = ([cell, digit]) => {
    const { x, y } = corner(board, cell);
    const [row, column] = [Math.floor((digit - 1) / across), (digit - 1) % across];
    return { x: x + side + (column + 0.5) * width, y: y + top + (row + 0.5) * height };
  };
  const pitch = Math.min(width, height);
  const narrowing = Math.max(1, 0.66 * Math.max(...board.symbols.map((symbol) => symbol.length)));
  return { at, pitch, narrowing, font: (0.92 * pitch) / narrowing };
}

/**
 * @param {Board} board
 * @param {Picture} picture
 */
function marks(board, picture) {
  const { at, pitch } = slots(board);
  const group = svg("g");
  const r = pitch * 0.52;
  for (const [from, to, strong] of picture.links ?? []) {
    const [a, b] = [at(from), at(to)];
    // A bend keeps a link off the other marks of its line.
    const bend = `${(a.x + b.x) / 2 + (b.y - a.y) / 9} ${(a.y + b.y) / 2 - (b.x - a.x) / 9}`;
    group.append(svg("path", { class: strong ? "link" : "link weak", d: `M${a.x} ${a.y}Q${bend} ${b.x} ${b.y}` }));
  }
  /** @type {[Candidate[] | undefined, string, number][]} */
  const shapes = [
    [picture.pattern, "pattern", r],
    [picture.other_colour, "other-colour", r / 4],
    [picture.placements, "placement", 0],
    [picture.eliminations, "removal", r],
  ];
  for (const [candidates, kind, rx] of shapes) {
    for (const { x, y } of (candidates ?? []).map(at)) {
      group.append(svg("rect", { class: kind, x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx }));
      if (kind === "removal")
        group.append(svg("path", { class: "strike", d: `M${x - r} ${y + r}l${2 * r} ${-2 * r}` }));
    }
  }
  return group;
}

/**
 * @param {Board} board
 * @param {Picture} picture
 */
function writing(board, picture) {
  const { at, narrowing, font } = slots(board);
  const large = svg("g", { "font-size": (0.62 * board.cell) / Math.sqrt(narrowing) });
  const small = svg("g", { class: "marks", "font-size": font });
  const labels = svg("g", { class: "labels" });
  picture.digits.forEach((digit, cell) => {
    const { x, y } = corner(board, cell);
    if (board.labels[cell]) labels.append(svg("text", { x: x + 3, y: y + 8 }, board.labels[cell]));
    if (digit) {
      const kind = board.givens[cell] ? "given" : "found";
      large.append(
        svg("text", { class: kind, x: x + board.cell / 2, y: y + board.cell / 2 }, board.symbols[digit - 1]),
      );
    } else {
      for (const mark of picture.candidates?.[cell] ?? [])
        small.append(svg("text", at([cell, mark]), board.symbols[mark - 1]));
    }
  });
  return [labels, small, large];
}

/** @param {Board} board */
function headings(board) {
  /** @type {(line: string, index: number, x: number, y: number, width: number, height: number) => Element} */
  const heading = (line, index, x, y, width, height) =>
    svg(
      "g",
      { class: "heading", [`data-${line}`]: index },
      svg("rect", { x, y, width, height }),
      svg("text", { x: x + width / 2, y: y + height / 2 }, String(index + 1)),
    );
  const { cell, margin } = board;
  const [top, left] = board.clues.overhang.map((reach) => -4 - reach);
  return [
    ...Array.from({ length: board.rows }, (_, row) => heading("row", row, left, margin + row * cell, margin, cell)),
    ...Array.from({ length: board.columns }, (_, at) => heading("column", at, margin + at * cell, top, cell, margin)),
  ];
}

/**
 * Replaces what `frame` shows, and scrolls to what is marked.
 * @param {HTMLElement} frame
 * @param {Board} board
 * @param {Picture} picture
 */
export function drawBoard(frame, board, picture) {
  const [above, before, below, after] = board.clues.overhang;
  const width = before + board.columns * board.cell + after + board.margin + 7;
  const height = above + board.rows * board.cell + below + board.margin + 7;
  /** @param {import("./scene").Shape} own */
  const shape = ([tag, attributes, text]) => svg(tag, Object.fromEntries(attributes), text);
  const flags = (picture.flagged ?? []).flatMap((cell) => {
    const { x, y } = corner(board, cell);
    return [square(board, cell, "flagged"), svg("path", { class: "flag", d: `M${x + board.cell} ${y}h-18l18 18z` })];
  });
  const drawing = svg(
    "svg",
    { class: "board", viewBox: `${-4 - before} ${-4 - above} ${width} ${height}`, "aria-hidden": "true" },
    ...headings(board),
    ...board.places.map((_, cell) => square(board, cell, "cell")),
    ...(picture.area ?? []).map((cell) => square(board, cell, "area")),
    ...flags,
    ...board.clues.under.map(shape),
    ...board.paths.map(([kind, d]) => svg("path", { class: kind, d })),
    ...board.clues.over.map(shape),
    marks(board, picture),
    ...writing(board, picture),
  );
  const least = picture.candidates ? (LEAST.mark * board.cell) / slots(board).font : LEAST.cell;
  drawing.style.setProperty("--least", `${(width * (board.columns <= 9 ? LEAST.cell : least)) / board.cell}px`);
  drawing.style.setProperty("--most", `${(width * WIDEST_CELL) / board.cell}px`);
  drawing.style.setProperty("--shape", String(width / height));
  frame.replaceChildren(drawing);
  const marked = drawing.querySelector(".placement, .removal");
  if (marked) reveal(frame, marked);
}

// The cursor on the board, and the keys that move it and write givens.

/** @import { Board } from "./scene" */
import { square } from "./board.js";
import { reveal } from "./dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** A second figure within this time makes a number such as 16. */
const SECOND_FIGURE_MS = 900;

export class Editor {
  cell = 0;
  typed = { cell: -1, text: "", time: 0 };

  /**
   * @param {HTMLElement} frame
   * @param {() => Board | undefined} board
   * @param {{ move(): void, mayWrite(): boolean, write(cell: number, digit: number): void, line(kind: "row" | "column", index: number): void }} on
   */
  constructor(frame, board, on) {
    this.frame = frame;
    this.on = on;
    frame.addEventListener("keydown", (event) => {
      const shown = board();
      if (shown && !event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key, shown))
        event.preventDefault();
    });
    frame.addEventListener("click", ({ target }) => {
      const hit = target instanceof Element ? target.closest("[data-cell], .heading") : null;
      const { cell, row, column } = hit instanceof SVGElement ? hit.dataset : /** @type {DOMStringMap} */ ({});
      if (cell) this.select(Number(cell));
      else if (row ?? column) on.line(row ? "row" : "column", Number(row ?? column));
    });
  }

  /** @param {number} cell */
  select(cell) {
    this.typed.text = "";
    this.cell = cell;
    this.on.move();
    const cursor = this.frame.querySelector(".cursor");
    if (cursor) reveal(this.frame, cursor);
  }

  /** @param {Board} board */
  draw(board) {
    this.frame.querySelector(".cursor")?.remove();
    this.frame.firstElementChild?.append(square(board, this.cell, "cursor"));
  }

  /**
   * Returns whether the key meant something.
   * @param {string} key
   * @param {Board} board
   */
  press(key, board) {
    const arrow = ARROWS[key];
    if (arrow) {
      const [row, column] = board.places[this.cell];
      /** @type {(cell: number) => number} */
      const distance = (cell) => {
        const [down, across] = [board.places[cell][0] - row, board.places[cell][1] - column];
        return (arrow[0] ? across : down) === 0 ? down * arrow[0] + across * arrow[1] : 0;
      };
      const ahead = [...board.places.keys()].filter((cell) => distance(cell) > 0);
      this.select(ahead.sort((a, b) => distance(a) - distance(b))[0] ?? this.cell);
      return true;
    }
    if (!this.on.mayWrite()) return false;
    const longer =
      this.isWaiting(board) && Date.now() - this.typed.time < SECOND_FIGURE_MS ? this.typed.text + key : "";
    const isLetter = /^[a-z]$/i.test(key) && board.symbols.includes("10");
    const digit = board.symbols.findIndex((symbol) => symbol.toLowerCase() === key.toLowerCase()) + 1;
    if (board.symbols.includes(longer)) this.write(board, board.symbols.indexOf(longer) + 1, longer);
    else if (digit) this.writeNext(board, digit, key);
    else if (isLetter && parseInt(key, 36) <= board.symbols.length) this.writeNext(board, parseInt(key, 36), "");
    else if (["0", ".", " "].includes(key)) this.writeNext(board, 0, "");
    else if (key === "Delete") this.on.write(this.cell, 0);
    else if (key === "Backspace") {
      if (!board.givens[this.cell]) this.select(Math.max(0, this.cell - 1));
      this.on.write(this.cell, 0);
    } else return false;
    return true;
  }

  /**
   * Whether the cursor has stayed on a figure that was just typed, in case a second follows.
   * @param {Board} board
   */
  isWaiting(board) {
    return this.typed.cell === this.cell && board.symbols[board.givens[this.cell] - 1] === this.typed.text;
  }

  /** @param {Board} board */
  advance(board) {
    this.select(Math.min(this.cell + 1, board.places.length - 1));
  }

  /**
   * A key that is no second figure belongs to the next cell.
   * @param {Board} board
   * @param {number} digit
   * @param {string} text
   */
  writeNext(board, digit, text) {
    if (this.isWaiting(board)) this.advance(board);
    this.write(board, digit, text);
  }

  /**
   * The cursor moves on, so that a puzzle can be typed row by row, unless a second figure may follow.
   * @param {Board} board
   * @param {number} digit
   * @param {string} text
   */
  write(board, digit, text) {
    const mayGrow = text !== "" && board.symbols.some((symbol) => symbol !== text && symbol.startsWith(text));
    this.typed = { cell: this.cell, text: mayGrow ? text : "", time: Date.now() };
    this.on.write(this.cell, digit);
    if (!mayGrow) this.advance(board);
  }
}

// Keeps the work. Each tab has its own for a reload, and a new tab starts from the puzzle that was changed last.

const STORE = "hallset-work";

/** This tab's puzzle when it was last stored, as JSON. */
let storedPuzzle = "";

/** @returns {object | null} */
export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE) ?? localStorage.getItem(STORE) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Throws if the browser will not store it.
 * @param {{ puzzle?: object }} work
 */
export function store(work) {
  const [text, puzzle] = [JSON.stringify(work), JSON.stringify(work.puzzle)];
  const isChanged = storedPuzzle !== "" && storedPuzzle !== puzzle;
  storedPuzzle = puzzle;
  sessionStorage.setItem(STORE, text);
  if (isChanged || (localStorage.getItem(STORE)?.includes(puzzle) ?? true)) localStorage.setItem(STORE, text);
}

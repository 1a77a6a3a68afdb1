// Where puzzles come from: samples, the generator, files and the clipboard.

/** @import { Board, PuzzleJson } from "./scene" */
import { ask, tell } from "./api.js";
import { byId, html, onSubmit, part } from "./dom.js";

/** Each is what the generator makes from one seed. */
export const SAMPLES = {
  "9×9, easy": { tier: "easy", symmetry: "rotate-180", seed: 1 },
  "9×9 with an X-wing": { needs: "x-wing", seed: 2 },
  "9×9 with chains": { needs: "aic", seed: 1 },
  "4×4": { size: 4, seed: 1 },
  Jigsaw: { kind: "jigsaw", tier: "hard", seed: 1 },
  Killer: { kind: "killer", tier: "hard", seed: 1 },
  Samurai: { kind: "samurai", solved_by: "matching", seed: 1 },
  "16×16 where matching beats quads": { size: 16, solved_by: "matching", not_by: "singles+subsets", seed: 1 },
  "25×25": { size: 25, seed: 1 },
};

/** @param {string} form */
function filledIn(form) {
  const fields = [...new FormData(byId(form, HTMLFormElement))].filter(([, value]) => value !== "");
  return Object.fromEntries(fields.map(([name, value]) => [name, String(value)]));
}

/** @param {(board: Board | undefined) => void} open */
export function offerSources(open) {
  const samples = byId("samples", HTMLSelectElement);
  samples.append(...Object.keys(SAMPLES).map((name) => html("option", {}, name)));
  samples.addEventListener("change", async () => {
    const request = Object.values(SAMPLES)[samples.selectedIndex - 1];
    if (request) open(await ask("generate", { ...request, name: samples.value }));
  });

  // So that the same sample can be chosen again.
  samples.addEventListener("blur", () => samples.form?.reset());

  onSubmit("maker", async (event) => {
    const { size, ...rest } = filledIn("maker");
    const is_empty = event.submitter?.id === "empty";
    open(await ask("generate", { ...rest, size: Number(size), is_empty, seed: Math.floor(Math.random() * 2 ** 32) }));
  });

  const entries = byId("entries", HTMLSelectElement);
  /** @type {{ label: string, puzzle?: PuzzleJson, error?: string }[]} */
  let found = [];
  const openEntry = async () => {
    const { puzzle, error } = found[entries.selectedIndex];
    if (error) tell(error, true);
    else open(await ask("open", { puzzle }));
  };
  /** @type {(bytes: Blob, name: string) => Promise<void>} */
  const read = async (bytes, name) => {
    const reply = await ask(`read?${new URLSearchParams({ ...filledIn("reader"), name })}`, bytes);
    if (!reply) return;
    found = reply.entries;
    entries.replaceChildren(...found.map(({ label }) => html("option", {}, label)));
    part("batch").hidden = found.length < 2;
    part("batch-size").textContent = reply.is_cut ? `the first ${found.length} puzzles` : `${found.length} puzzles`;
    await openEntry();
  };
  entries.addEventListener("change", openEntry);
  onSubmit("reader", () => read(new Blob([byId("text", HTMLTextAreaElement).value]), "the text"));
  const chosen = byId("file", HTMLInputElement);
  chosen.addEventListener("change", async () => {
    for (const file of chosen.files ?? []) await read(file, file.name);
    chosen.value = "";
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.matches("input, textarea");
    if (!isTyping && clipboardData) read(new Blob([clipboardData.getData("text")]), "the pasted text");
  });
}

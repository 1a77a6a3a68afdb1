import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { endless, hallset, MARKUP, PUZZLE, serve } from "./hallset.js";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const { child, url } = await serve();
const folder = mkdtempSync(join(tmpdir(), "hallset-"));
after(async () => {
  child.kill();
  rmSync(folder, { recursive: true });
  await browser.close();
});

const named = JSON.stringify({ ...JSON.parse(hallset(["convert", "--to", "json", PUZZLE]).stdout), name: MARKUP });

/** Runs `body` on a fresh page, which must raise no error and ask no other server. */
function onPage(name, body, { address = url.href, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
    await page.goto(address);
    await page.locator("svg.board").waitFor();
    await body(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function openText(page, text) {
  await page.fill("#text", text);
  await page.click("#read");
}

async function sample(page, name) {
  await page.selectOption("#samples", name);
  await shows(page, "#caption", name);
}

async function emptyGrid(page, side) {
  await page.fill("[name=size]", String(side));
  await page.click("#empty");
  await page.waitForFunction((cells) => document.querySelectorAll(".cell").length === cells, side ** 2);
  await page.focus("#board");
}

async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return readFileSync(await download.path(), "utf8");
}

onPage("a puzzle is typed, shows its clash, and is solved", async (page) => {
  await emptyGrid(page, 4);
  await page.keyboard.type("11");
  await shows(page, "#message", "r1c1 and r1c2 both hold 1");
  assert.equal(await page.locator(".flag").count(), 2);
  await page.keyboard.press("Backspace");
  await page.click("#solve");
  await shows(page, "#message", "several solutions");
  await page.focus("#board");
  await page.keyboard.type(".....2..3.....4");
  await page.click("#solve");
  await shows(page, "#message", "the only solution");
  assert.equal((await page.locator(".given, .found").allTextContents()).join(""), "1243342143122134");
});

onPage("numbers of two figures can be typed", async (page) => {
  await emptyGrid(page, 16);
  await page.keyboard.type("167b");
  assert.deepEqual(await page.locator(".given").allTextContents(), ["16", "7", "11"]);
});

onPage("a 1 that gets no second figure keeps its cell", async (page) => {
  await emptyGrid(page, 16);
  await page.keyboard.type(".3.5D...1..91A17");
  await page.locator("body:not([aria-busy])").waitFor();
  const { grid } = JSON.parse(await saved(page, "#save-position"));
  assert.deepEqual(grid[0], [0, 3, 0, 5, 13, 0, 0, 0, 1, 0, 0, 9, 1, 10, 1, 7]);
});

onPage("keys write givens only on the Puzzle tab", async (page) => {
  const before = await saved(page, "#save-position");
  for (const tab of ["Steps", "Graph"]) {
    await press(page, tab);
    await page.focus("#board");
    for (const key of ["5", "Space", "7", "Delete", "ArrowRight", "Backspace"]) await page.keyboard.press(key);
    assert.equal(await saved(page, "#save-position"), before);
  }
});

onPage("a click just after a reload keeps the stored puzzle", async (page) => {
  await sample(page, "Jigsaw");
  let resolve;
  const clicked = new Promise((done) => {
    resolve = done;
  });
  await page.route("**/api/open", (route) => clicked.then(() => route.continue()));
  await page.reload();
  const { x, y } = await page.locator("#solve").boundingBox();
  await page.mouse.click(x + 5, y + 5);
  resolve();
  await shows(page, "#caption", "Jigsaw");
  await page.reload();
  await shows(page, "#caption", "Jigsaw");
});

onPage("each tab keeps its own puzzle, and a new one gets the last that changed", async (page) => {
  const newTab = async (caption) => {
    const tab = await page.context().newPage();
    await tab.goto(url.href);
    await shows(tab, "#caption", caption);
    return tab;
  };
  await sample(page, "Jigsaw");
  await sample(await newTab("Jigsaw"), "4×4");
  await page.reload();
  await shows(page, "#caption", "Jigsaw");
  await press(page, "Steps");
  await newTab("4×4");
});

onPage("a position with no solution gets no hint", async (page) => {
  await openText(page, `5${PUZZLE.slice(1)}`);
  await shows(page, "#cell", "r1c1: 5");
  for (const way of [["#hint"], ["#explain", "#hint"]]) {
    for (const id of way) {
      await page.click(id);
      await (id === "#hint" ? shows(page, "#message", "No solution") : shows(page, ".step", "Step 1 of"));
    }
    assert.equal(await page.locator(".step, .placement").count(), 0);
    assert.ok((await page.locator(".flag").count()) > 0);
  }
});

onPage("the steps go back and forth, and a reload keeps them", async (page) => {
  await page.click("#hint");
  await shows(page, ".step", "Hint.");
  assert.equal(await page.locator(".placement").count(), 1);
  await page.click("#explain");
  await shows(page, ".step", "Step 1 of");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await page.reload();
  await shows(page, ".step", "Step 3 of");
  assert.equal(await page.locator(".found").count(), 2);
  await press(page, "Last");
  await shows(page, ".step", "Solved by logic");
  assert.equal(await page.locator(".given, .found").count(), 81);
});

onPage("an X-wing is a Hall set of its digit's graph", async (page) => {
  await sample(page, "9×9 with an X-wing");
  await page.click("#explain");
  await page
    .locator(".steps button", { hasText: /^X-wing$/ })
    .first()
    .click();
  const digit = (await page.textContent("#stepper h3")).match(/The digit (\d): rows against columns/)[1];
  assert.equal(await page.locator("#stepper .in-set").count(), 4);
  await press(page, "Graph");
  await page.selectOption("#view-digit", digit);
  await page.click("#show-view");
  await shows(page, "#graph .sets", "an X-wing");
  assert.ok((await page.locator("#graph .graph .removed").count()) > 0);
  assert.match(await saved(page, "#save-graph"), /^<svg .*stroke-dasharray/);
});

onPage("a unit's graph opens by a click or by keys", async (page) => {
  await openText(page, named);
  await shows(page, "#caption", MARKUP);
  await page.click("[data-row='2']");
  await shows(page, "#graph h3", "row 3");
  assert.equal(await page.locator("#graph .graph .matched").count(), 3);
  await page.focus("#board");
  for (const key of ["ArrowRight", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#graph h3", "column 2");
});

onPage("two schemes stand side by side", async (page) => {
  await sample(page, "16×16 where matching beats quads");
  await press(page, "Compare");
  await page.fill("#scheme-a", "singles+subsets");
  await press(page, "Compare these");
  await shows(page, "#contrast h3", "singles+subsets");
  const removals = (side) => page.locator("#contrast section").nth(side).locator(".removal").count();
  assert.ok((await removals(0)) === 0 && (await removals(1)) > 0);
});

onPage("a bad file is told why, and markup stays text", async (page) => {
  await page.setInputFiles("#file", {
    name: "<i>.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(`${PUZZLE.slice(1)}?`),
  });
  await shows(page, "#message", "Error: <i>.txt, line 1");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, `${named}\n{"<u>": 1}`);
  await shows(page, "#caption", MARKUP);
  await page.selectOption("#entries", { index: 1 });
  await shows(page, "#message", "<u>");
  assert.equal(await page.locator("img, b, i, u").count(), 0);
});

onPage("what is saved opens again", async (page) => {
  await page.click("#explain");
  await press(page, "Next");
  assert.match(hallset(["check"], await saved(page, "#save-trace")).stdout, /^valid/);
  assert.equal(hallset(["count"], await saved(page, "#save-position")).stdout, "1\n");
  assert.match(await saved(page, "#save-board"), /^<svg /);
  assert.match(await saved(page, "#save-page"), /class="story"/);
});

onPage("a long solve can be cancelled", async (page) => {
  await openText(page, endless());
  await page.waitForFunction(() => document.querySelectorAll(".cell").length === 4096);
  await page.click("#solve");
  await page.click("#cancel");
  await shows(page, "#message", "Cancelled");
  await sample(page, "4×4");
});

onPage(
  "every sample fits a phone",
  async (page) => {
    for (const name of (await page.locator("#samples option").allTextContents()).slice(1)) {
      await press(page, "Puzzle");
      await sample(page, name);
      await page.click("#explain");
      await shows(page, ".step", "Step 1 of");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

const shared = join(folder, "steps.html");
hallset(["explain", "--html", shared, named, "1.....2..3.....4"]);
onPage(
  "explain --html needs no server",
  async (page) => {
    await shows(page, "#caption", MARKUP);
    await press(page, "Next");
    await shows(page, ".step", "Step 2 of");
    await page.selectOption("#puzzles", { index: 1 });
    await shows(page, ".step", "Step 1 of 12");
    assert.equal(await page.evaluate(() => window.hacked), undefined);
  },
  { address: pathToFileURL(shared).href },
);

// Edges and boards as they look, both in the editors and in play.

import { button, element, shape } from "./dom";
import type { Cell, Colour, Point } from "./protocol";

export const COLOUR_NAMES: Record<Colour, string> = { B: "blue", R: "red", G: "green" };

const CELL_NAMES: Record<string, string> = { ".": "empty", "#": "filled", x: "blue stone", o: "red stone", T: "toad", F: "frog" };

/** A wide unseen stroke lies under it, so that a finger can hit it. */
export function edgeShape(path: string, colour: Colour, classes = ""): SVGGElement {
  const strokes = ["reach", "halo", "stroke"].map((name) => shape("path", { d: path, class: name }));
  return shape("g", { class: `edge ${COLOUR_NAMES[colour]} ${classes}` }, ...strokes);
}

export function jointShape([cx, cy]: Point): SVGCircleElement {
  return shape("circle", { cx, cy, r: 5, class: "joint" });
}

export function groundShape(from: number, to: number): SVGGElement {
  return shape("g", { class: "ground" }, shape("rect", { x: from, y: 0, width: to - from, height: 400 }), shape("path", { d: `M${from} 0H${to}` }));
}

export function cellName([row, column]: Cell): string {
  const letters = (index: number): string => (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));
  return `${letters(column)}${row + 1}`;
}

/** A cell can be pressed if `classOf` gives it a class. */
export function boardFigure(rows: string[], classOf: (cell: Cell) => string | undefined, press: (cell: Cell) => void): HTMLElement {
  const columns = rows[0]?.length ?? 0;
  const board = element("div", { class: "board", role: "group", "aria-label": `A board of ${rows.length} by ${columns}` });
  const name = (text: string): HTMLElement => element("span", { "aria-hidden": "true" }, text);
  board.style.setProperty("--columns", String(columns));
  board.append(name(""), ...Array.from({ length: columns }, (_, column) => name(cellName([0, column]).slice(0, -1))));
  rows.forEach((text, row) => {
    board.append(name(String(row + 1)));
    [...text].forEach((content, column) => {
      const [cell, kind] = [[row, column] as Cell, classOf([row, column])];
      const label = `${cellName(cell)}, ${CELL_NAMES[content] ?? content}${kind === "chosen" ? ", chosen" : ""}`;
      const attributes = { class: kind ?? "", "data-cell": content, "aria-label": label, disabled: kind === undefined };
      board.append(button(".#xo".includes(content) ? "" : content, () => press(cell), attributes));
    });
  });
  return element("div", { class: "board-frame" }, board);
}

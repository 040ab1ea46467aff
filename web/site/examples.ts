// The project's examples as worksheets.

import { readdirSync, readFileSync } from "node:fs";

import { type Sheet, sheetOf } from "../src/sheet";

const FOLDER = "../examples";
const FIRST = ["tour.cgt", "first-course.cgt"];

/** A paragraph is an entry, unless a bracket is still open. */
function entriesOf(script: string): string[] {
  const entries: string[] = [];
  const isOpen = (text: string): boolean => {
    const code = text.replace(/"[^"]*"|#.*/g, "");
    return code.split(/[([{]/).length > code.split(/[)\]}]/).length;
  };
  for (const paragraph of script.trim().split(/\n\n+(?=\S)/)) {
    entries.push(isOpen(entries.at(-1) ?? "") ? `${entries.pop()}\n\n${paragraph}` : paragraph);
  }
  return entries;
}

function example(name: string): Sheet {
  const script = readFileSync(`${FOLDER}/${name}`, "utf8");
  const sheet = sheetOf(name.charAt(0).toUpperCase() + name.slice(1, -".cgt".length).replaceAll("-", " "), entriesOf(script));
  for (const [, used = ""] of script.matchAll(/^use "([\w-]+\.cgt)"/gm)) sheet.files.push([used, readFileSync(`${FOLDER}/${used}`, "base64")]);
  return sheet;
}

const names = readdirSync(FOLDER).filter((name) => name.endsWith(".cgt"));

export const examples = new Map([...FIRST, ...names.sort()].map((name) => [name, example(name)]));

// A worksheet as it is stored and as it travels in a link.

import type { Colour, Point } from "./protocol";

export const VERSION = 1;

/** Ends at the height 0 are on the ground, and ends at one point are one vertex. */
export interface Edge {
  ends: [Point, Point];
  colour: Colour;
  /** How far its middle lies to the side of the straight line. */
  bend: number;
}

export interface Board {
  ruleset: string;
  rows: string[];
}

export interface Sheet {
  version: number;
  title: string;
  entries: string[];
  /** Each name with its bytes in base 64. */
  files: [string, string][];
  drawing?: Edge[];
  board?: Board;
}

export function sheetOf(title: string, entries: string[]): Sheet {
  return { version: VERSION, title, entries, files: [] };
}

/** The message of its error can follow "it". */
export function readSheet(json: string): Sheet {
  const isText = (value: unknown): boolean => typeof value === "string";
  const isList = (value: unknown, most: number, test: (item: never) => boolean): boolean =>
    Array.isArray(value) && value.length <= most && value.every((item) => test(item as never));
  const isPair = (value: unknown[], test: (item: never) => boolean): boolean => isList(value, 2, test) && value.length === 2;
  const isEdge = (edge: Edge | null): boolean =>
    !!edge && ["B", "R", "G"].includes(edge.colour) && Number.isFinite(edge.bend) && isPair(edge.ends, (end: Point) => isPair(end, Number.isFinite));
  const isFile = (file: [string, string]): boolean => isPair(file, isText) && file[1].length % 4 === 0 && /^[\dA-Za-z+/]*={0,2}$/.test(file[1]);
  let sheet: Sheet | null;
  try {
    sheet = JSON.parse(json) as Sheet | null;
  } catch {
    throw new Error("is damaged");
  }
  if (sheet && sheet.version > VERSION) throw new Error("was made by a later version of cgt");
  const isWhole =
    sheet?.version === VERSION &&
    isText(sheet.title) &&
    isList(sheet.entries, Infinity, isText) &&
    isList(sheet.files, Infinity, isFile) &&
    (!sheet.drawing || isList(sheet.drawing, 5000, isEdge)) &&
    (!sheet.board || (isText(sheet.board.ruleset) && isList(sheet.board.rows, 1000, (row: string) => isText(row) && row.length <= 1000)));
  if (!sheet || !isWhole) throw new Error("is damaged");
  return sheet;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

// A game against the computer, played by pointing.

import { button, byId, element, fromEngine, onClick, pressable, redraw, shape } from "./dom";
import { SCALE } from "./drawing";
import { Engine, Failure, problemOf, progressInWords } from "./engine";
import { boardFigure, edgeShape, groundShape, jointShape } from "./figures";
import type { Cell, EdgeView, MatchView, MoveView, Notice, PartView, Point } from "./protocol";

/** Long enough to see one's own move before the answer. */
const PAUSE = 450;
const MOST_LISTED = 300;

export class Play {
  private readonly engine: Engine;
  private view?: MatchView;
  /** The cells that have been pressed so far for one move. */
  private chosen = { part: -1, cells: [] as Cell[] };
  private hinted?: MoveView;
  private isBusy = false;
  private games = 0;

  constructor(files: () => [string, Uint8Array][], private readonly definitions: () => string[]) {
    this.engine = new Engine(files);
    byId("play-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.start(byId<HTMLInputElement>("play-game").value);
    });
    for (const preset of byId("play-presets").querySelectorAll("button")) preset.addEventListener("click", () => this.start(preset.value));
    onClick("play-stop", () => this.engine.stop());
    onClick("play-think", () => this.act(() => this.show(this.view ?? null)));
    onClick("play-undo", () => this.act(async () => this.show(await this.engine.ask("undo", {}))));
    onClick("play-value", () => this.act(async () => this.say((await this.engine.ask("value", {}, this.hear)) ?? "")));
    onClick("play-review", () => this.act(() => this.review()));
    onClick("play-hint", () => this.act(() => this.hint()));
  }

  start(text: string): void {
    const [isLeft = true, starts = true] = ["play-side", "play-turn"].map((id) => byId<HTMLSelectElement>(id).selectedIndex === 0);
    byId<HTMLInputElement>("play-game").value = text;
    const game = ++this.games;
    this.engine.restart();
    [this.view, this.isBusy] = [undefined, false];
    void this.act(async () => {
      for (const text of this.definitions()) {
        await this.engine.ask("run", { text }, this.hear).catch((error: unknown) => {
          if (problemOf(error).isStopped) throw error;
        });
      }
      if (game === this.games) await this.show(await this.engine.ask("start", { text, isLeft, starts }, this.hear));
    });
  }

  private readonly hear = (notice: Notice): void => {
    if (notice.kind === "progress") byId("play-progress").textContent = progressInWords(notice);
  };

  private say(text: string): void {
    byId("play-status").replaceChildren(text);
  }

  /** One thing at a time. */
  private async act(work: () => Promise<unknown>): Promise<void> {
    if (this.isBusy) return;
    const game = this.games;
    this.isBusy = true;
    this.draw();
    await work().catch((error: unknown) => game === this.games && byId("play-status").replaceChildren(fromEngine(problemOf(error).html)));
    if (game !== this.games) return;
    this.isBusy = false;
    byId("play-progress").textContent = "";
    this.draw();
  }

  /** Shows the position, and goes on until it is the person's turn. */
  private async show(view: MatchView | null): Promise<void> {
    if (!view) throw Failure.saying("the engine had to be restarted, and this game is lost", "start it again");
    const game = this.games;
    [this.view, this.hinted, this.chosen] = [view, undefined, { part: -1, cells: [] }];
    byId("play-log").replaceChildren(...view.log.map((line) => element("li", {}, line)));
    this.draw();
    const last = view.log.length > 0 && view.isPersonsTurn ? `${view.log.at(-1)}. ` : "";
    if (view.isOver) {
      const [who, winner] = [view.isPersonsTurn ? "You" : "The computer", view.isPersonsTurn === view.isMisere ? "You win!" : "The computer wins."];
      this.say(`${last}${who} cannot move. ${winner}`);
      await this.review();
    } else if (view.isPersonsTurn) {
      this.say(`${last}Your move.${view.isDrawn ? " With best play this goes on for ever, which is a draw." : ""}`);
    } else {
      this.say("The computer is thinking…");
      await new Promise((resume) => setTimeout(resume, PAUSE));
      const after = game === this.games ? await this.engine.ask("answer", {}, this.hear) : undefined;
      if (after !== undefined && game === this.games) await this.show(after);
    }
  }

  private async hint(): Promise<void> {
    const [advice, number] = (await this.engine.ask("hint", {}, this.hear)) ?? ["", null];
    this.hinted = this.view?.moves[(number ?? 0) - 1];
    this.say(advice);
  }

  private async review(): Promise<void> {
    const turns = (await this.engine.ask("review", {}, this.hear)) ?? [];
    byId("play-log").replaceChildren(...turns.map((turn) => element("li", { class: turn.includes("gave away") && "mistake" }, turn)));
  }

  private move(move: MoveView): void {
    const number = (this.view?.moves.indexOf(move) ?? 0) + 1;
    void this.act(async () => this.show(await this.engine.ask("move", { number }, this.hear)));
  }

  private draw(): void {
    const [view, moves] = [this.view, this.view?.moves ?? []];
    const able = { hint: moves.length > 0, undo: !!view?.log.length, value: !!view, review: !!view?.log.length };
    for (const [name, isAble] of Object.entries(able)) byId(`play-${name}`).setAttribute("aria-disabled", String(this.isBusy || !isAble));
    byId<HTMLButtonElement>("play-stop").disabled = !this.isBusy;
    byId("play-think").hidden = this.isBusy || !view || view.isPersonsTurn || view.isOver;
    byId("play").dataset.state = this.isBusy ? "busy" : "ready";
    redraw(byId("play-parts"), ...(view?.parts ?? []).map((part, index) => this.figure(part, index, moves.filter((move) => move.part === index))));
    const item = (move: MoveView): HTMLElement => element("li", {}, button(move.name, () => this.move(move), { class: move === this.hinted && "hinted" }));
    const listed = moves.filter((move, index) => index < MOST_LISTED || move === this.hinted);
    const leftOut = moves.length - listed.length + (view?.movesLeftOut ?? 0);
    redraw(byId("play-moves"), ...listed.map(item), leftOut > 0 ? `and ${leftOut} more` : "");
  }

  private figure(part: PartView, index: number, moves: MoveView[]): Element {
    if (part.kind === "text") return element("p", { class: "math total" }, part.text);
    if (part.kind === "picture") return fromEngine(part.svg, "picture");
    return part.kind === "bush" ? this.bush(part.edges, moves) : this.board(part.rows, index, moves);
  }

  private bush(edges: EdgeView[], moves: MoveView[]): SVGSVGElement {
    const curves = edges.map(({ curve }) => curve.map(([x, y]): Point => [x * SCALE, y * SCALE]));
    const [xs = [], ys = []] = [0, 1].map((axis) => curves.flat().map((point) => point[axis] ?? 0));
    const [left, right, top] = [Math.min(0, ...xs) - 20, Math.max(0, ...xs) + 40, Math.min(0, ...ys) - 20];
    const figure = shape("svg", { viewBox: `${left} ${top} ${right - left} ${20 - top}`, width: (right - left) * 1.3, role: "group" }, groundShape(left, right));
    edges.forEach(({ colour, isStanding }, index) => {
      const move = moves.find((move) => move.edge === index);
      const drawn = edgeShape(`M${curves[index]?.join("L")}`, colour, isStanding ? (move && move === this.hinted ? "winning" : "") : "fallen");
      if (move) pressable(drawn, move.name, () => this.move(move));
      figure.append(drawn);
    });
    const ends = curves.filter((_, index) => edges[index]?.isStanding).flatMap((curve) => [...curve.slice(0, 1), ...curve.slice(-1)]);
    figure.append(...ends.map(jointShape));
    return figure;
  }

  private board(rows: string[], part: number, moves: MoveView[]): HTMLElement {
    const has = (cells: Cell[], cell?: Cell): boolean => cells.some((own) => own.join() === cell?.join());
    const fitting = (cells: Cell[]): MoveView[] =>
      moves.filter((move) => cells.every((cell, step) => has(move.travels ? move.cells.slice(step, step + 1) : move.cells, cell)));
    const chosen = this.chosen.part === part ? this.chosen.cells : [];
    const goesOn = (cell: Cell): boolean => fitting([...chosen, cell]).some((move) => move.travels || !has(chosen, cell));
    const classOf = (cell: Cell): string | undefined => {
      if (has(chosen, cell)) return "chosen";
      if (this.hinted?.part === part && has(this.hinted.cells, cell)) return "hinted";
      if (chosen.length > 0 && goesOn(cell)) return "next";
      return fitting([cell]).length > 0 ? "" : undefined;
    };
    const press = (cell: Cell): void => {
      const cells = goesOn(cell) ? [...chosen, cell] : has(chosen, cell) || fitting([cell]).length === 0 ? [] : [cell];
      const whole = fitting(cells).find((move) => move.cells.length === cells.length && cells.length > 0);
      this.chosen = { part, cells };
      if (whole) this.move(whole);
      else this.draw();
    };
    return boardFigure(rows, classOf, press);
  }
}

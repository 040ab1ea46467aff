// One entry's editor, with colours, completion and help from the engine.

import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, keymap, placeholder, type Tooltip } from "@codemirror/view";

import { byId, fromEngine } from "./dom";
import { Engine } from "./engine";
import type { Definition, Problem } from "./protocol";

/** It runs nothing, so it answers while the worksheet's engine is busy. */
export const assistant = new Engine();

export interface EditorHooks {
  names: () => Definition[];
  changed: () => void;
  focused: () => void;
  run: (movesOn: boolean) => void;
  leave: (step: number) => void;
  help: (word: string) => void;
}

const recolour = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(recolour))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

async function colour(view: EditorView): Promise<void> {
  const doc = view.state.doc;
  const tokens = await assistant.ask("tokens", { text: doc.toString() }).catch(() => []);
  const marks = tokens.filter(([from, to]) => from < to).map(([from, to, role]) => Decoration.mark({ class: `token-${role}` }).range(from, to));
  if (view.state.doc === doc) view.dispatch({ effects: recolour.of(Decoration.set(marks)) });
}

async function showSignature(view: EditorView, names: Definition[]): Promise<void> {
  const typed = view.state.sliceDoc(0, view.state.selection.main.head);
  byId("signature").textContent = await assistant.ask("signature", { typed, names }).catch(() => null);
}

async function helpOn(name: string, names: Definition[]): Promise<HTMLElement | null> {
  const html = await assistant.ask("help", { name, names, searches: false }).catch(() => "");
  return html ? fromEngine(html, "help") : null;
}

async function complete(context: CompletionContext, names: Definition[]): Promise<CompletionResult | null> {
  const isInComment = context.state.doc.lineAt(context.pos).text.trimStart().startsWith("#");
  if (!context.explicit && (isInComment || !context.matchBefore(/\\\w*|[A-Za-z_]\w{2,}/))) return null;
  const { from, items } = await assistant.ask("complete", { typed: context.state.sliceDoc(0, context.pos), names });
  const options = items.map(({ text, label }) => ({ label, apply: text, info: () => helpOn(text, names) }));
  return { from, options, filter: false };
}

function wordAt(view: EditorView, place: number): [from: number, word: string] {
  const { from, to } = view.state.wordAt(place) ?? { from: place, to: place + 1 };
  return [from, view.state.sliceDoc(from, to)];
}

export function createEditor(text: string, hooks: EditorHooks): EditorView {
  const key = (key: string, act: (view: EditorView) => unknown): { key: string; run: (view: EditorView) => boolean } => ({
    key,
    run: (view) => act(view) !== false,
  });
  const hover = async (view: EditorView, place: number): Promise<Tooltip | null> => {
    const [pos, word] = wordAt(view, place);
    const dom = await helpOn(word, hooks.names());
    return dom && { pos, create: () => ({ dom }) };
  };
  const view = new EditorView({
    doc: text,
    extensions: [
      history(),
      colours,
      placeholder("Type a game, such as {0|1}"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Entry. Shift and Enter runs it, and F1 gives help." }),
      autocompletion({ override: [(context) => complete(context, hooks.names())], defaultKeymap: false, icons: false }),
      hoverTooltip(hover),
      keymap.of([
        key("Shift-Enter", () => hooks.run(true)),
        key("Mod-Enter", () => hooks.run(false)),
        key("F1", (view) => hooks.help(wordAt(view, view.state.selection.main.head)[1])),
        key("Tab", acceptCompletion),
        // Enter always starts a line, so that a whole word is never swapped for a longer one.
        ...completionKeymap.filter((binding) => binding.key !== "Enter"),
        key("ArrowUp", ({ state }) => state.selection.main.head === 0 && hooks.leave(-1)),
        key("ArrowDown", ({ state }) => state.selection.main.head === state.doc.length && hooks.leave(1)),
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of((update) => {
        if (update.focusChanged && update.view.hasFocus) hooks.focused();
        if (update.selectionSet) void showSignature(update.view, hooks.names());
        if (!update.docChanged) return;
        hooks.changed();
        void colour(update.view);
      }),
    ],
  });
  if (text) void colour(view);
  return view;
}

export function markProblems(view: EditorView, problems: [Problem, "error" | "warning"][]): void {
  const end = view.state.doc.length;
  const marks = problems.flatMap(([{ range, message }, severity]) =>
    range ? [{ from: Math.min(range[0], end), to: Math.min(range[1], end), message, severity }] : [],
  );
  view.dispatch(setDiagnostics(view.state, marks));
}

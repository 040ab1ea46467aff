// The dialogs that open, share and add to a worksheet.

import { button, byId, closeDialog, download, element, notify, openDialog } from "./dom";
import { toFragment } from "./link";
import { type Sheet, sheetOf, toBase64 } from "./sheet";
import { forget, type OpenSheet, storedSheets } from "./storage";

const LARGEST_FILE = 20_000_000;

type Open = (sheet: Sheet, key?: string) => void;

function choice(label: string, act: () => void): HTMLButtonElement {
  return button(label, () => [closeDialog(), act()], { class: "choice" });
}

export function chooseSheet(current: OpenSheet, open: Open): void {
  const rows = storedSheets().map(({ key, sheet }) => {
    const remove = button("Delete", () => confirm("Delete this worksheet for good?") && [forget(key), row.remove()], { disabled: key === current.key });
    const rescue = (): void => download("worksheet.json", localStorage.getItem(key) ?? "");
    const label = typeof sheet === "string" ? choice(`Download a worksheet that ${sheet}`, rescue) : choice(sheet.title || "Untitled", () => open(sheet, key));
    const row: HTMLElement = element("li", {}, label, remove);
    return row;
  });
  const blank = element("li", {}, choice("A new, empty worksheet", () => open(sheetOf("Untitled", []))));
  openDialog("Your worksheets", element("ul", { class: "choices" }, blank, ...rows));
}

export async function chooseExample(open: Open): Promise<void> {
  try {
    const examples = (await (await fetch("examples.json")).json()) as Sheet[];
    const rows = examples.map((sheet) => element("li", {}, choice(sheet.title, () => open(sheet))));
    openDialog("Examples", element("p", {}, "An example opens beside your own work, which stays under Open."), element("ul", { class: "choices" }, ...rows));
  } catch {
    notify("examples", "The examples could not be loaded. Try again when you are connected.");
  }
}

export async function share(sheet: Sheet): Promise<void> {
  try {
    const address = new URL(await toFragment(sheet), location.href).href;
    const field = element("input", { value: address, readonly: true, "aria-label": "The link", id: "link" });
    const copy = button("Copy", () => navigator.clipboard.writeText(address).then(() => (copy.textContent = "Copied")), { disabled: !isSecureContext });
    openDialog("Share", element("p", {}, "This link holds the worksheet as it is now, with its files. No server keeps it."), element("div", { class: "row" }, field, copy));
    field.select();
  } catch (error) {
    notify("link", `This worksheet ${(error as Error).message}. Download it as a script instead.`);
  }
}

export function manageFiles(sheet: Sheet, changed: () => void): void {
  const [list, picker] = [element("ul", { class: "choices" }), element("input", { type: "file", multiple: true, "aria-label": "Add files" })];
  const message = element("p", { role: "status" });
  const replace = (name: string, contents?: string): void => {
    sheet.files = sheet.files.filter(([other]) => other !== name);
    if (contents !== undefined) sheet.files.push([name, contents]);
    changed();
    draw();
  };
  const draw = (): void =>
    list.replaceChildren(...sheet.files.map(([name]) => element("li", {}, element("code", {}, name), button("Remove", () => replace(name), { "aria-label": `Remove ${name}` }))));
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) {
      if (file.size > LARGEST_FILE) message.textContent = `${file.name} has over 20 MB. The command can read it.`;
      else void file.arrayBuffer().then((bytes) => replace(file.name.normalize(), toBase64(new Uint8Array(bytes))));
    }
    picker.value = "";
  });
  draw();
  const about = element("p", {}, "Entries can read these files with load, use and load_hackenbush. They stay in this browser.");
  openDialog("Files", about, list, picker, message);
  byId("dialog-body").querySelector("input")?.focus();
}

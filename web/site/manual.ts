// The README and the docs as pages, whose examples open in the worksheet.

import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, posix } from "node:path";

import { Marked, type Token, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { toFragment } from "../src/link";
import { sheetOf } from "../src/sheet";
import { examples } from "./examples";
import { head } from "./head";

/** Where a link in a file of the project leads on the site, if anywhere. */
async function address(href: string, file: string): Promise<string | undefined> {
  if (/^(#|https?:)/.test(href)) return href;
  const path = posix.join(posix.dirname(file), href);
  const example = path.startsWith("examples/") && examples.get(basename(path));
  if (example) return `../index.html${await toFragment(example)}`;
  if (path.startsWith("docs/")) return path.slice("docs/".length).replace(".md", ".html");
  return path.startsWith("README.md") ? "index.html" : undefined;
}

async function page(file: string): Promise<string> {
  const [markdown, marked, blocks] = [await readFile(`../${file}`, "utf8"), new Marked(gfmHeadingId()), [] as string[]];
  const title = /^# (.*)/.exec(markdown)?.[1] ?? file;
  const walkTokens = async (token: Token): Promise<void> => {
    if (token.type === "link" || token.type === "image") {
      const href = await address((token as Tokens.Link).href, file);
      Object.assign(token, href === undefined ? { type: "em" } : { href });
    } else if (token.type === "code" && token.lang === "cgt") {
      // The blocks of a page share a session, so each brings those before it that define something.
      const { text } = token as Tokens.Code;
      const sheet = sheetOf(title, [...blocks, text]);
      if (/^(let|fn|rule|use|memo)\b/m.test(text)) blocks.push(text);
      const code = await new Marked().parse(token.raw);
      const link = `<a class="try" href="../index.html${await toFragment(sheet)}">Open in the worksheet</a>`;
      Object.assign(token, { type: "html", text: code + link });
    }
  };
  return `<!DOCTYPE html>
<html lang="en">
<head>
${head("../")}
<title>${title} · cgt</title>
</head>
<body>
<header>
<h1><a href="../index.html"><span class="mark" aria-hidden="true">{<b>L</b>|<i>R</i>}</span> cgt</a></h1>
<nav aria-label="Parts of the site"><a href="../index.html">Worksheet</a><a href="tutorial.html">Tutorial</a><a href="reference.html">Functions</a><a href="index.html#documentation">Contents</a></nav>
</header>
<main class="manual">
${await marked.use({ async: true, walkTokens }).parse(markdown)}
</main>
</body>
</html>
`;
}

export async function writeManual(): Promise<void> {
  await mkdir("dist/manual");
  await cp("../docs/pictures", "dist/manual/pictures", { recursive: true });
  await writeFile("dist/manual/index.html", await page("README.md"));
  for (const name of (await readdir("../docs")).filter((name) => name.endsWith(".md"))) {
    await writeFile(`dist/manual/${name.replace(".md", ".html")}`, await page(`docs/${name}`));
  }
}

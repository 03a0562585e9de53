// Typeset mathematics while the book is built. The first line printed is where KaTeX's
// style sheet is. After that, each line of [TeX, display] is answered by a line of HTML.
import katex from "katex";
import { createInterface } from "node:readline";

console.log(import.meta.resolve("katex/dist/katex.min.css"));
for await (const line of createInterface({ input: process.stdin })) {
  const [tex, displayMode] = JSON.parse(line);
  console.log(JSON.stringify(katex.renderToString(tex, { displayMode, strict: false })));
}

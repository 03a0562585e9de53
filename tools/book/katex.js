// Typeset mathematics while the book is built.
// Each line of [TeX, display] is answered by a line of HTML.
import katex from "katex";
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const [tex, displayMode] = JSON.parse(line);
  console.log(JSON.stringify(katex.renderToString(tex, { displayMode, strict: false })));
}

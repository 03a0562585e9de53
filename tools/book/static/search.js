// Lists the sections that contain every word of the query, each with an excerpt.

const AROUND = 90; // characters on each side of the match
const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
const phrase = query.toLowerCase().replace(/[()"“”]/g, ""), words = phrase.split(/\s+/);
const make = (tag, ...parts) => {
  const element = document.createElement(tag);
  element.append(...parts);
  return element;
};

// The place that states an equation comes first, and then the headings.
function rank({ heading, text }) {
  if (text.includes(`[equation ${phrase.replace(/^eq\S* /, "")}]`)) return 0;
  return heading.toLowerCase().includes(phrase) ? 1 : 2;
}

function excerpt({ heading, text }) {
  const whole = `${heading}. ${text}`, lower = whole.toLowerCase();
  const match = lower.includes(phrase) ? phrase : words[0];
  const start = lower.indexOf(match), end = start + match.length;
  // The first and the last word may be cut in two, so they give way to an ellipsis.
  let [before, after] = [whole.slice(0, start), whole.slice(end)];
  if (before.length > AROUND) before = before.slice(-AROUND).replace(/^\S*/, "…");
  if (after.length > AROUND) after = after.slice(0, AROUND).replace(/\S*$/, "…");
  return make("p", before, make("mark", whole.slice(start, end)), after);
}

const hasEveryWord = ({ heading, text }) =>
  words.every((word) => `${text} ${heading}`.toLowerCase().includes(word));
const found = phrase ? SECTIONS.filter(hasEveryWord).sort((a, b) => rank(a) - rank(b)) : [];
const [summary, list] = document.getElementById("search-results").children;
summary.textContent = `Sections with “${query}”: ${found.length || "none"}.`;
for (const section of found) {
  const link = Object.assign(make("a", section.title), { href: section.link });
  list.append(make("li", link, excerpt(section)));
}

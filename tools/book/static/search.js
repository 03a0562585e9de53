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
  const whole = `${text} ${heading}`, lower = whole.toLowerCase();
  const match = lower.includes(phrase) ? phrase : words[0];
  const start = lower.indexOf(match), end = start + match.length;
  const before = whole.slice(Math.max(0, start - AROUND), start);
  const after = whole.slice(end, end + AROUND);
  return make("p", "…", before, make("mark", whole.slice(start, end)), after, "…");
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

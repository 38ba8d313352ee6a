// The server says one thing to a whole room, and stores it. Each page puts that into its own
// language, by finding the message in the catalogue that it was made from.

import { filled, PLACEHOLDER } from "./messages.js";

// These placeholders hold another of the server's messages. The rest may hold a player's words.
const NESTED = new Set(
  "advice fault field instead key named reason refusal told weights what where why".split(" "),
);

let templates = [];

/** `messages` gives each of the server's wordings its translation. */
export function learnServerMessages(messages) {
  const fixedLength = (wording) => wording.replace(/\{\w+\}/g, "").length;
  templates = Object.entries(messages)
    .sort(([a], [b]) => fixedLength(b) - fixedLength(a))
    .map(([wording, translation]) => ({ pattern: patternOf(wording), translation }));
}

/** What matches no message is left as it came. */
export function fromServer(text) {
  return text?.replace(/.+/g, translatedLine);
}

function translatedLine(line) {
  const { pattern, translation } = templates.find((each) => each.pattern.test(line)) ?? {};
  if (!pattern) return line;
  const said = filled(translation, translated(pattern.exec(line).groups)).join("");
  // A message about a file gets its capital only when it opens the sentence.
  return /^\p{Lu}/u.test(line) ? said.replace(/^./u, (first) => first.toUpperCase()) : said;
}

function translated(values = {}) {
  const entry = ([name, value]) => [name, NESTED.has(name) ? fromServer(value) : value];
  return Object.fromEntries(Object.entries(values).map(entry));
}

function patternOf(wording) {
  const named = new Set();
  const piece = (part, index, parts) => {
    if (index % 2 === 0) return part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (named.has(part)) return ".*?";
    named.add(part);
    if (part === "count") return "(?<count> *[\\d,]+)";
    // "line {number}" must not swallow the rest of "line 3: too long".
    const isLast = index === parts.length - 2 && !parts.at(-1) && !NESTED.has(part);
    return `(?<${part}>${isLast ? "[^:,]*" : ".*?"})`;
  };
  return new RegExp(`^${wording.split(PLACEHOLDER).map(piece).join("")}$`, "i");
}

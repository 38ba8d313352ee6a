// The box in which a player writes, and what happens to its text.

import { h } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { play } from "../core/sound.js";
import { form, problem } from "./controls.js";

/** Sends the draft as an action's `text`. A refusal is shown under the box and loses nothing. */
export async function sendDraft(table, action) {
  const { draft, moment, local } = table;
  if (!draft.trim()) return;
  const onRefusal = (reason, lang) => {
    local.problem = h("span", { lang }, reason);
  };
  if (!(await table.act(action, { text: draft.trim() }, onRefusal))) return;
  play("file");
  // Keep whatever was typed while the request was on its way.
  if (table.moment === moment && table.draft.startsWith(draft)) {
    table.draft = table.draft.slice(draft.length).trimStart();
  }
  local.problem = "";
  redraw();
}

/** `hint` shows when there is no refusal to show. */
export function draftForm(table, { action, label, send, maxlength, hint }, ...buttons) {
  const oninput = ({ target }) => {
    table.draft = target.value;
    table.local.problem = "";
    redraw();
  };
  const input = h("input.box", {
    name: "draft",
    value: table.draft,
    oninput,
    maxlength,
    lang: table.lang,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-describedby": "draft-problem",
    "data-focus": true,
  });
  return form(
    ".draft",
    () => sendDraft(table, action),
    h("label.field", h("span.label", label), input),
    h(
      ".draft-notes",
      problem(table.local.problem, { id: "draft-problem" }),
      !table.local.problem && hint,
    ),
    h(".buttons", h("button.button.loud", { type: "submit" }, send), buttons),
  );
}

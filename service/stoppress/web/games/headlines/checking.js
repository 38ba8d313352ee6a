// Asks the server about the draft as it is typed. The page has no opinion of its own on initials,
// so the tiles can never disagree with the ruling.

import { redraw } from "../../core/page.js";

const PAUSE_MS = 120;

/** The latest `{ text, marks, check }` for the draft, or null. Asks again if the draft has changed. */
export function findings(table) {
  const { local, draft } = table;
  if (local.asking !== draft) {
    local.asking = draft;
    clearTimeout(local.pause);
    if (draft.trim()) local.pause = setTimeout(() => ask(table, local, draft), PAUSE_MS);
    else local.findings = null;
  }
  return local.findings;
}

/** Waits for the server's word on this very text, if it is not in yet. */
export async function hasRightInitials(table, text) {
  const known = table.local.findings;
  const found = known?.text === text ? known : await proofread(table, text);
  return Boolean(found?.check.initials_ok);
}

async function ask(table, local, text) {
  if (table.local !== local) return;
  const found = await proofread(table, text);
  if (local.asking !== text) return;
  local.findings = found;
  redraw();
}

async function proofread(table, text) {
  // A failed check only leaves the tiles dark: the headline is checked again when it is sent.
  const reply = await table.request("/check", { json: { text } }).catch(() => null);
  return reply && { text, ...reply };
}

// A game's rules, on one screen. Given a view, they are the rules at that table.

import { h } from "../core/dom.js";
import { dialog, openDialog } from "./controls.js";

export function rulesList(game, view) {
  return h(
    "ol.rules",
    game.rules(view).map(([lead, text]) => h("li", h("b", lead), " ", text)),
  );
}

export function rulesDialog(game, view) {
  return dialog(`rules-${game.name}`, game.title, rulesList(game, view));
}

export function showRules(game) {
  openDialog(`rules-${game.name}`);
}

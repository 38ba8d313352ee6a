// The front page: play solo, host or join.

import { request, roomPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { recall, remember, tokenFor } from "../core/memory.js";
import { go, redraw } from "../core/page.js";
import { GAMES } from "../games/index.js";
import { button, field, form, problem } from "../parts/controls.js";
import { modelBar } from "../parts/model-bar.js";
import { burst, kicker, masthead } from "../parts/print.js";
import { rulesDialog, showRules } from "../parts/rules.js";
import { attempt, createRoom, NAME_FIELD } from "./entering.js";

const SOLO_NAME = "Rookie";
const EARS = [
  ["Inside", "Is your best friend a liar?"],
  ["Page 9", "Robot denies everything"],
];
const CODE_FIELD = {
  required: true,
  minlength: 4,
  maxlength: 4,
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
  placeholder: "ABCD",
};

export function frontPage() {
  const state = { name: recall("name") ?? "", code: "", password: "" };
  return { draw: () => draw(state), start: () => lookAround(state) };
}

async function lookAround(state) {
  const last = recall("last-room");
  const seated = last && tokenFor(last, "player");
  const [catalogue, door] = await Promise.allSettled([
    request("api/catalogue"),
    seated && request(roomPath(last, "/door")),
  ]);
  state.needsPassword = catalogue.value?.password_required;
  state.unfinished = door.value && door.value.phase !== "over" && last;
  redraw();
}

function open(state, game, solo) {
  const name = state.name.trim();
  if (name) remember("name", name);
  const { password } = state;
  attempt(state, () => createRoom(game, { name: name || SOLO_NAME, password, solo }));
}

function draw(state) {
  const [lead, ...others] = Object.values(GAMES);
  return h(
    ".front",
    h(
      "header.front-head",
      masthead("h1"),
      EARS.map(([lead, text]) => h("p.ear", h("b", lead), text)),
    ),
    h(
      "main.front-grid",
      { tabindex: -1, "aria-busy": Boolean(state.busy) },
      h(".front-notes", notes(state)),
      leadStory(state, lead),
      party(state, lead),
      h(
        ".front-others",
        others.map((game) => otherStory(state, game)),
      ),
    ),
    modelBar(),
    Object.values(GAMES).map((game) => rulesDialog(game)),
  );
}

function notes(state) {
  const { unfinished, needsPassword } = state;
  const password = { type: "password", autocomplete: "current-password" };
  return [
    problem(state.problem),
    unfinished &&
      button(".small.bright", `Back to room ${unfinished}`, () => go({ room: unfinished })),
    needsPassword && field("Password, to start a game here", state, "password", password),
  ];
}

function leadStory(state, game) {
  return h(
    "section.lead",
    h(".lead-head", kicker(game.title), h("h2", game.teaser)),
    h(
      ".photo",
      { "aria-hidden": true },
      h(".photo-print", h("span.saucer", "🛸"), h("span.beam"), h("span.goat", "🐐")),
      burst("100% true!*"),
      h("span.photo-caption", "*One headline in five"),
    ),
    h("p.standfirst", game.pitch),
    h(
      ".buttons",
      button(".loud.big", "Play solo", () => open(state, game, true)),
      rulesButton(game),
    ),
  );
}

function otherStory(state, game) {
  return h(
    "section.story",
    kicker(game.title),
    h("h2", game.teaser),
    h("p", game.pitch),
    h(
      ".buttons",
      button(".bright", game.soloLabel, () => open(state, game, true)),
      rulesButton(game),
    ),
  );
}

function rulesButton(game) {
  return button("", "Rules", () => showRules(game), { "aria-label": `Rules of ${game.title}` });
}

function party(state, game) {
  return h(
    "section.party",
    h("h2", "Party night!"),
    form(
      ".inline",
      () => go({ room: state.code.trim().toUpperCase() }),
      field("Room code", state, "code", CODE_FIELD),
      h("button.button.bright", "Join"),
    ),
    form(
      ".inline",
      () => open(state, game, false),
      field("Your name", state, "name", NAME_FIELD),
      h("button.button.bright", "Host"),
    ),
    h("p", "Phones are the controllers. Bots fill the empty seats."),
  );
}

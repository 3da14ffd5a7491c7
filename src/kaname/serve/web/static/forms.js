// The two screens that come before a board: setting up a game, and opening a record.
import { button, html } from "./dom.js";

const RULE_NAMES = { aga: "AGA", "chinese-ogs": "Chinese (superko)", "new-zealand": "New Zealand", "tromp-taylor": "Tromp-Taylor" };
export const ruleName = (name) => RULE_NAMES[name] ?? name[0].toUpperCase() + name.slice(1);

export function newGameForm({ levels, komis }, last, onStart, onCancel) {
  const chosen = { width: 9, height: 9, human: "B", level: 2, handicap: 0, rules: "japanese", komi: 6.5, teach: true, ...last };
  const select = (name, options) =>
    html("select", { name }, options.map(([value, text]) => html("option", { value, selected: `${value}` === `${chosen[name]}` }, text)));
  const numeric = (name, min, max, step = 1) => html("input", { type: "number", name, min, max, step, value: chosen[name], required: true });
  const field = (label, control) => html("label", {}, label, control);
  const form = html("form", { class: "sheet panel" },
    html("h1", {}, "New game"),
    html("div", { class: "fields" },
      field("Board width", numeric("width", 2, 19)), field("Board height", numeric("height", 2, 19)),
      field("You play", select("human", [["B", "Black"], ["W", "White"]])),
      field("Kaname's level", select("level", levels.map((name, index) => [index + 1, `${index + 1}. ${name}`]))),
      field("Handicap", select("handicap", [[0, "None"], ...[2, 3, 4, 5, 6, 7, 8, 9].map((n) => [n, `${n} stones`])])),
      field("Komi", numeric("komi", -150, 150, 0.5)),
      field("Rules", select("rules", Object.keys(komis).map((name) => [name, ruleName(name)])))),
    html("label", { class: "check" }, html("input", { type: "checkbox", name: "teach", checked: chosen.teach }),
      "Teach me: offer to take back a blunder, and say why"),
    html("button", { class: "primary" }, "Start"),
    onCancel && button("Back to the game", onCancel));
  const fields = form.elements;
  form.addEventListener("input", ({ target }) => {
    if (target.name === "width") fields.height.value = target.value;
    if (["handicap", "rules"].includes(target.name)) fields.komi.value = fields.handicap.value > 0 ? 0.5 : komis[fields.rules.value];
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const numbers = ["width", "height", "level", "handicap", "komi"].map((name) => [name, Number(fields[name].value)]);
    onStart({ ...Object.fromEntries(numbers), human: fields.human.value, rules: fields.rules.value, teach: fields.teach.checked });
  });
  return form;
}

export function openRecordForm(onOpen, onCancel) {
  const text = html("textarea", { rows: 5, placeholder: "(;GM[1]SZ[19];B[pd]…)", "aria-label": "SGF text" });
  return html("div", { class: "sheet panel" },
    html("h1", {}, "Study a game"),
    html("label", { class: "drop" }, "Drop an SGF, GIB or NGF file anywhere on the page, or",
      html("input", { type: "file", accept: ".sgf,.gib,.ngf", onchange: ({ target }) => target.files[0] && onOpen(target.files[0]) })),
    html("p", { class: "legend" }, "Or paste the record:"), text,
    button("Review", () => onOpen(text.value), { class: "primary" }),
    onCancel && button("Back to the review", onCancel));
}

// Setting up a game of Go.
import { COLOR_NAMES } from "colors";
import { button, html } from "dom";
import { field, levelSelect, select } from "forms";
import { capitalised } from "toast";

/**
 * @import { GoHello } from "answers"
 * @import { Color } from "review-data"
 */

/**
 * @typedef {object} Settings
 * @property {number} width
 * @property {number} height
 * @property {Color} human
 * @property {number} level
 * @property {number} handicap
 * @property {number} komi
 * @property {string} rules
 * @property {boolean} teach
 */

/** @type {Settings} */
export const FIRST_SETTINGS = {
  width: 9,
  height: 9,
  human: "B",
  level: 2,
  handicap: 0,
  komi: 6.5,
  rules: "japanese",
  teach: true,
};

const SIZE_LIMITS = { min: 2, max: 19, step: 1 };
const KOMI_LIMITS = { min: -150, max: 150, step: 0.5 };
const HANDICAPS = [0, 2, 3, 4, 5, 6, 7, 8, 9];
const HANDICAP_KOMI = 0.5;

/** @type {Record<string, string>} */
const RULE_NAMES = {
  aga: "AGA",
  "chinese-ogs": "Chinese (superko)",
  "new-zealand": "New Zealand",
  "tromp-taylor": "Tromp-Taylor",
};

/** @param {string} rules */
export function ruleName(rules) {
  return RULE_NAMES[rules] ?? capitalised(rules);
}

/**
 * @param {GoHello} hello
 * @param {Settings} chosen what the form shows at first
 * @param {(settings: Settings) => unknown} onStart
 * @param {(() => unknown) | null} onCancel
 */
export function goForm({ levels, komis }, chosen, onStart, onCancel) {
  const width = numberInput("width", chosen.width, SIZE_LIMITS);
  const height = numberInput("height", chosen.height, SIZE_LIMITS);
  const human = select("human", Object.entries(COLOR_NAMES), chosen.human);
  const level = levelSelect(levels, chosen.level);
  const handicap = select("handicap", HANDICAPS.map(handicapOption), chosen.handicap);
  const komi = numberInput("komi", chosen.komi, KOMI_LIMITS);
  const rules = select("rules", Object.keys(komis).map(rulesOption), chosen.rules);
  const teach = html("input", { type: "checkbox", name: "teach", checked: chosen.teach });

  function keepSquare() {
    height.value = width.value;
  }

  function suggestKomi() {
    const hasHandicap = Number(handicap.value) > 0;
    komi.valueAsNumber = hasHandicap ? HANDICAP_KOMI : komis[rules.value];
  }

  /** @param {SubmitEvent} event */
  function start(event) {
    event.preventDefault();
    onStart({
      width: width.valueAsNumber,
      height: height.valueAsNumber,
      human: /** @type {Color} */ (human.value),
      level: Number(level.value),
      handicap: Number(handicap.value),
      komi: komi.valueAsNumber,
      rules: rules.value,
      teach: teach.checked,
    });
  }

  width.addEventListener("input", keepSquare);
  handicap.addEventListener("input", suggestKomi);
  rules.addEventListener("input", suggestKomi);
  const fields = [
    field("Board width", width),
    field("Board height", height),
    field("You play", human),
    field("Kaname's level", level),
    field("Handicap", handicap),
    field("Komi", komi),
    field("Rules", rules),
  ];
  return html(
    "form",
    { class: "sheet panel", onsubmit: start },
    html("h1", {}, "New game"),
    html("div", { class: "fields" }, fields),
    html("label", { class: "check" }, teach, "Teach me: offer to take back a blunder, and say why"),
    html("button", { class: "primary" }, "Start"),
    onCancel && button("Back to the game", onCancel),
  );
}

/**
 * @param {string} name
 * @param {number} value
 * @param {{ min: number, max: number, step: number }} limits
 */
function numberInput(name, value, limits) {
  return html("input", { type: "number", name, value, required: true, ...limits });
}

/**
 * @param {number} stones
 * @returns {[number, string]}
 */
function handicapOption(stones) {
  return [stones, stones === 0 ? "None" : `${stones} stones`];
}

/**
 * @param {string} rules
 * @returns {[string, string]}
 */
function rulesOption(rules) {
  return [rules, ruleName(rules)];
}

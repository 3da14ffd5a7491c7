// A short message at the foot of the page.
import { element } from "dom";

const SHOWN_MILLISECONDS = 5000;

/** @type {number | undefined} */
let timer;

/** @param {string} text */
export function toast(text) {
  const node = element("#toast");
  node.textContent = capitalised(text);
  clearTimeout(timer);
  timer = setTimeout(() => node.replaceChildren(), SHOWN_MILLISECONDS);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

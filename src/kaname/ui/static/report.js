// Where a report starts: it shows the review that its own file holds, at the worst mistake.
import { element, isShortcut } from "dom";
import { mistakesOf } from "mistakes";
import { Viewer } from "viewer";

/** @type {import("review-data").ReviewData} */
const data = JSON.parse(element("#data").textContent);
const viewer = new Viewer(element("#review"), data);
document.addEventListener("keydown", (event) => {
  if (isShortcut(event)) viewer.onKey(event);
});
const [worst] = mistakesOf(data);
viewer.go(worst?.number ?? 0, "why");

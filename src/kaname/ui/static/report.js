// Where a report starts: it shows the review that its own file holds, at its first lesson.
import { element, isShortcut } from "dom";
import { Viewer } from "viewer";

/** @type {import("review-data").ReviewData} */
const data = JSON.parse(element("#data").textContent);
const viewer = new Viewer(element("#review"), data);
document.addEventListener("keydown", (event) => {
  if (isShortcut(event)) viewer.onKey(event);
});
viewer.go(data.lessons[0] ?? 0, "why");

import { Viewer } from "./viewer.js";

const viewer = new Viewer(document.getElementById("review"), JSON.parse(document.getElementById("data").textContent));
document.addEventListener("keydown", (event) => viewer.onKey(event));
viewer.go(viewer.mistakes[0]?.number ?? 0, "why");

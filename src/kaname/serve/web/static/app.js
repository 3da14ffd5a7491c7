// The app's frame: its screens, and opening records.
import { Latest, ask, pause, post, recall, remember, toast } from "./api.js";
import { BlockGo } from "./blockgo.js";
import { button, fill, html } from "./dom.js";
import { openRecordForm } from "./forms.js";
import { Play } from "./play.js";
import { Study } from "./study.js";

const [nav, main, latest] = [document.querySelector("nav"), document.querySelector("main"), new Latest()];
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(event.reason.message);
});
let hello = await ask("hello");
const blocks = await ask("blockgo/hello");
let screen = null;

function drawNav() {
  const tab = (label, name, show) => button(label, () => show(), { "aria-pressed": `${recall("tab") === name}` });
  fill(nav, html("img", { src: "/static/icon.svg", alt: "", width: 22 }), html("b", {}, "Kaname"),
    tab("Play", "play", showPlay), tab("Study", "study", showStudy), tab("Block Go", "blockgo", showBlockGo),
    html("small", {}, hello.ready ? recall("tab") !== "blockgo" && hello.network : "Preparing the engine; the first time takes a minute…"));
}

// Returns a fresh element to draw in, and a test of whether this screen is still the one shown.
function enter(tab) {
  screen?.close();
  screen = null;
  remember("tab", tab);
  drawNav();
  const root = html("div");
  fill(main, root);
  return [root, latest.begin()];
}

function showPlay() {
  screen = new Play(enter("play")[0], hello, openRecord);
}

function showBlockGo(moves) {
  screen = new BlockGo(enter("blockgo")[0], blocks, moves);
}

function showOpenForm() {
  fill(enter("study")[0], openRecordForm(openRecord, recall("record") && showStudy));
}

async function showStudy() {
  if (!recall("record")) return showOpenForm();
  const [[root, current], { sgf, warnings }] = [enter("study"), recall("record")];
  for (let data = { unfinished: true }; data.unfinished; await pause(600)) {
    data = await ask("review", { sgf }).catch((error) => {
      if (!screen && current()) showOpenForm();
      throw error;
    });
    if (!current()) break;
    data.warnings = [...new Set([...warnings, ...data.warnings])];
    screen ??= new Study(root, data, sgf, recall("study-state"), showOpenForm);
    screen.data = data;
    screen.draw();
  }
}

// source: a file, or SGF as text.
async function openRecord(source) {
  if (source.name?.toLowerCase().endsWith(".blockgo")) return showBlockGo((await ask("blockgo/load", { text: await source.text() })).moves);
  remember("record", await post("upload", source));
  remember("study-state", {});
  return showStudy();
}

const isTyping = (event) => event.target.closest?.("input, select, textarea");
document.addEventListener("keydown", (event) => isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || screen?.onKey(event));
document.addEventListener("paste", (event) => isTyping(event) || openRecord(event.clipboardData.files[0] ?? event.clipboardData.getData("text")));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  openRecord(event.dataTransfer.files[0] ?? event.dataTransfer.getData("text"));
});

if (hello.sgf && !recall("tab")) openRecord(hello.sgf);
else if (blocks.moves && !recall("tab")) showBlockGo(blocks.moves);
else if (recall("tab") === "blockgo" || (blocks.first && !recall("tab"))) showBlockGo();
else if (recall("tab") === "study") showStudy();
else showPlay();

while (!hello.ready) {
  await pause(1000);
  hello = await ask("hello");
  drawNav();
}

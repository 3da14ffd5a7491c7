// The app's frame: its tabs, and opening records.
import { ask, post } from "api";
import { BLOCK_GO_SUFFIX, blockGoGame, movesIn, openedGame } from "blockgo-game";
import { element, fill, html, isShortcut, isTyping, toggle } from "dom";
import { goGame } from "go-game";
import { JudgeNote } from "judge";
import { PlayScreen } from "play";
import { recall, remember } from "storage";
import { forgetStudy, Study } from "study";
import { studyForm } from "study-form";
import { Latest, pause } from "timing";
import { toast } from "toast";

/**
 * @import { BlockHello, GoHello, Upload } from "answers"
 * @import { SavedBlockGo } from "blockgo-game"
 * @import { ReviewData } from "review-data"
 */

/** @typedef {{ close(): void, onKey(event: KeyboardEvent): void }} Screen */

const REVIEW_POLL_MILLISECONDS = 600;
const ENGINE_POLL_MILLISECONDS = 1000;
const TABS = {
  play: { label: "Play", show: showGo },
  study: { label: "Study", show: showStudy },
  blockgo: { label: "Block Go", show: showBlockGo },
};

// Whatever the server refuses, on any screen, ends up here.
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(event.reason.message);
});

/** @type {GoHello} */
let hello = await ask("hello");
/** @type {BlockHello} */
const blockHello = await ask("blockgo/hello");
/** @type {Screen | null} */
let screen = null;
const latestScreen = new Latest();
const judgeNote = new JudgeNote(reviewAfresh);

listenToPage();
showFirstScreen();
while (!hello.ready) {
  await pause(ENGINE_POLL_MILLISECONDS);
  hello = await ask("hello");
  drawNav();
}

function listenToPage() {
  document.addEventListener("keydown", (event) => {
    if (isShortcut(event)) screen?.onKey(event);
  });
  document.addEventListener("paste", (event) => {
    if (!isTyping(event)) openTransferred(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    openTransferred(event.dataTransfer);
  });
}

/** A reloaded tab stays where it was. A new one shows what the command line asked for. */
function showFirstScreen() {
  /** @type {keyof typeof TABS | null} */
  const lastTab = recall("tab");
  if (lastTab) {
    TABS[lastTab].show();
  } else if (hello.sgf) {
    openRecord(hello.sgf);
  } else if (blockHello.moves) {
    showBlockGo(openedGame(blockHello.moves));
  } else if (blockHello.first) {
    showBlockGo();
  } else {
    showGo();
  }
}

function drawNav() {
  const tabs = Object.entries(TABS).map(([name, { label, show }]) =>
    toggle(label, name === recall("tab"), () => show()),
  );
  fill(
    element("nav"),
    html("img", { src: "/static/icon.svg", alt: "", width: 22 }),
    html("b", {}, "Kaname"),
    tabs,
    html("small", {}, engineNote()),
    hello.ready && recall("tab") !== "blockgo" && judgeNote.node,
  );
}

function engineNote() {
  if (!hello.ready) return "Preparing the engine; the first time takes a minute…";
  return recall("tab") === "blockgo" ? "" : hello.network;
}

/**
 * Closes the screen that is shown, and returns a fresh element for the next.
 * @param {keyof typeof TABS} tab
 */
function enter(tab) {
  latestScreen.cancel();
  screen?.close();
  screen = null;
  remember("tab", tab);
  drawNav();
  const root = html("div");
  fill(element("main"), root);
  return root;
}

function showGo() {
  screen = new PlayScreen(enter("play"), goGame(hello, openRecord));
}

/** @param {SavedBlockGo} [saved] in place of the tab's own game */
function showBlockGo(saved) {
  screen = new PlayScreen(enter("blockgo"), blockGoGame(blockHello), saved);
}

function showStudyForm() {
  const onCancel = recall("record") ? showStudy : null;
  fill(enter("study"), studyForm(openRecord, onCancel));
}

/** Shows the tab's record, and goes on drawing its review until that is finished. */
async function showStudy() {
  /** @type {Upload | null} */
  const record = recall("record");
  if (!record) {
    showStudyForm();
    return;
  }
  const root = enter("study");
  const isShown = latestScreen.begin();
  let data = await reviewSoFar(record).catch((error) => {
    if (isShown()) showStudyForm();
    throw error;
  });
  if (!isShown()) return;
  const study = new Study(root, data, record.sgf, showStudyForm);
  screen = study;
  study.draw();
  while (data.unfinished) {
    await pause(REVIEW_POLL_MILLISECONDS);
    data = await reviewSoFar(record);
    if (!isShown()) return;
    study.data = data;
    study.draw();
  }
}

/** A new judge may find other mistakes, so of the study only its place in the game is kept. */
function reviewAfresh() {
  if (screen instanceof Study) {
    screen.go(screen.number);
    showStudy();
  } else {
    forgetStudy();
  }
}

/**
 * With the warnings about the file, which the SGF made from it does not repeat.
 * @param {Upload} record
 * @returns {Promise<ReviewData>}
 */
async function reviewSoFar({ sgf, warnings }) {
  const data = await ask("review", { sgf });
  return { ...data, warnings: [...new Set([...warnings, ...data.warnings])] };
}

/** @param {DataTransfer | null} transfer what was pasted or dropped */
function openTransferred(transfer) {
  if (transfer) openRecord(transfer.files[0] ?? transfer.getData("text"));
}

/** @param {File | string} source a file of either game, or SGF as text */
async function openRecord(source) {
  const isBlockGo = source instanceof File && source.name.toLowerCase().endsWith(BLOCK_GO_SUFFIX);
  if (isBlockGo) {
    showBlockGo(openedGame(await movesIn(source)));
    return;
  }
  remember("record", await post("upload", source));
  forgetStudy();
  await showStudy();
}

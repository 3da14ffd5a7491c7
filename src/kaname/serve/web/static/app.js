// The app's frame: its tabs, and opening records.
import { ask } from "api";
import { BLOCK_GO_SUFFIX, blockGoGame, movesIn, openedGame } from "blockgo-game";
import { element, fill, html, isShortcut, isTyping, toggle } from "dom";
import { goGame } from "go-game";
import { JudgeNote } from "judge";
import { PlayScreen } from "play";
import { recall, remember } from "storage";
import { forgetStudy } from "study";
import { chooseRecord, StudyScreen } from "study-screen";
import { pause } from "timing";
import { toast } from "toast";

/**
 * @import { BlockHello, GoHello } from "answers"
 * @import { SavedBlockGo } from "blockgo-game"
 */

/** @typedef {{ close(): void, onKey(event: KeyboardEvent): void }} Screen */

const ENGINE_POLL_MILLISECONDS = 1000;
const PREPARING = "Getting ready; the first time takes a minute…";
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
  fill(element("nav"), tabs);
  fill(
    element("#notes"),
    !hello.ready && html("small", { class: "busy" }, PREPARING),
    hello.ready && recall("tab") !== "blockgo" && judgeNote.node,
  );
}

/**
 * Closes the screen that is shown, and returns a fresh element for the next.
 * @param {keyof typeof TABS} tab
 */
function enter(tab) {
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

function showStudy() {
  screen = new StudyScreen(enter("study"), openRecord);
}

function reviewAfresh() {
  if (screen instanceof StudyScreen) {
    screen.reviewAfresh();
  } else {
    forgetStudy();
  }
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
  await chooseRecord(source);
  showStudy();
}

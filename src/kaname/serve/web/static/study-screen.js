// The Study tab: the form that opens a record, or the record's review as it fills in.
import { ask, post } from "api";
import { fill, html } from "dom";
import { recall, remember } from "storage";
import { forgetStudy, Study } from "study";
import { studyForm } from "study-form";
import { Latest, pause } from "timing";

/**
 * @import { ReviewData } from "review-data"
 * @import { Upload } from "study-messages"
 */

const REVIEW_POLL_MILLISECONDS = 600;

/**
 * Makes `source` the record that the tab studies next. A bad one is thrown, and changes nothing.
 * @param {File | string} source
 * @param {number} number the move to begin at
 */
export async function chooseRecord(source, number = 0) {
  remember("record", await post("upload", source));
  remember("study-state", { number });
}

export class StudyScreen {
  #root;
  #onOpen;
  #latest = new Latest();
  /** @type {Study | null} */
  #study = null;

  /**
   * @param {HTMLElement} root
   * @param {(source: File | string) => unknown} onOpen opens a file of either game
   */
  constructor(root, onOpen) {
    this.#root = root;
    this.#onOpen = onOpen;
    this.#showReview();
  }

  close() {
    this.#latest.cancel();
    this.#study?.close();
    this.#study = null;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.#study?.onKey(event);
  }

  /** A new judge may find other mistakes, so of the study only its place in the game is kept. */
  reviewAfresh() {
    if (this.#study) {
      this.#study.go(this.#study.number);
      this.#showReview();
    } else {
      forgetStudy();
    }
  }

  /** Closes what is shown, and returns a fresh element for what comes next. */
  #clear() {
    this.close();
    const node = html("div");
    fill(this.#root, node);
    return node;
  }

  #showForm() {
    const onCancel = recall("record") ? () => this.#showReview() : null;
    fill(this.#clear(), studyForm(this.#onOpen, onCancel));
  }

  /** Shows the tab's record, and goes on drawing its review until that is finished. */
  async #showReview() {
    /** @type {Upload | null} */
    const record = recall("record");
    if (!record) {
      this.#showForm();
      return;
    }
    const node = this.#clear();
    const isShown = this.#latest.begin();
    let data = await reviewSoFar(record).catch((error) => {
      if (isShown()) this.#showForm();
      throw error;
    });
    if (!isShown()) return;
    const study = new Study(node, data, record.sgf, () => this.#showForm());
    this.#study = study;
    study.draw();
    while (data.unfinished) {
      await pause(REVIEW_POLL_MILLISECONDS);
      data = await reviewSoFar(record);
      if (!isShown()) return;
      study.data = data;
      study.draw();
    }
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

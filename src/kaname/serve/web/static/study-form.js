// Opening a record to study.
import { button, html } from "dom";
import { fileInput, primaryButton } from "forms";
import { legend } from "legends";

const SUFFIXES = ".sgf,.gib,.ngf,.ugf,.ugi";

/**
 * @param {(record: File | string) => unknown} onOpen
 * @param {(() => unknown) | null} onCancel
 */
export function studyForm(onOpen, onCancel) {
  const invitation = "Drop an SGF, GIB, NGF or UGF file anywhere on the page, or";
  const text = html("textarea", {
    rows: 5,
    placeholder: "(;GM[1]SZ[19];B[pd]…)",
    "aria-label": "SGF text",
  });
  return html(
    "div",
    { class: "sheet panel" },
    html("h1", {}, "Study a game"),
    html("label", { class: "drop" }, invitation, fileInput(SUFFIXES, onOpen)),
    legend("Or paste the record:"),
    text,
    primaryButton("Review", () => onOpen(text.value)),
    onCancel && button("Back to the review", onCancel),
  );
}

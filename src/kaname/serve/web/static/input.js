// Picking a point on a board by mouse, touch or keyboard.
import { fill, svg } from "./dom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// ghost(point) gives the colour of the stone that would be placed there, or a drawing of what would, if any.
// Returns a function that draws it afresh.
export function makePickable(board, onPick, ghost) {
  const [node, layer] = [board.node, svg("g")];
  let cursor = Math.floor(board.height / 2) * board.width + Math.floor(board.width / 2);
  let shown = [-1];
  const show = (point, ringed) => {
    const found = point >= 0 && ghost(point);
    shown = [point, ringed];
    fill(layer, typeof found === "string" ? board.stone(point, found, "ghost") : found, ringed && board.disc(point, 0.52, { class: "pointer" }));
    if (ringed) node.setAttribute("aria-label", `Go board at ${board.name(point)}. Arrows move, Enter picks, Escape leaves.`);
  };
  node.append(layer);
  node.classList.add("live");
  node.setAttribute("tabindex", 0);
  node.setAttribute("role", "application");
  const listeners = {
    mousedown: (event) => event.preventDefault(), // only Tab gives the board the arrow keys
    pointermove: (event) => event.pointerType === "mouse" && show(board.pointAt(event)),
    pointerleave: () => show(-1),
    focus: () => show(cursor, true),
    blur: () => show(-1),
    click: (event) => {
      show(-1);
      if (board.pointAt(event) >= 0) onPick(board.pointAt(event));
    },
    keydown: (event) => {
      const clamp = (value, size) => Math.max(0, Math.min(value, size - 1));
      if (event.key in STEPS) {
        const [across, down] = STEPS[event.key];
        cursor = clamp(Math.floor(cursor / board.width) + down, board.height) * board.width + clamp((cursor % board.width) + across, board.width);
        show(cursor, true);
      } else if (event.key === "Enter" || event.key === " ") onPick(cursor);
      else if (event.key === "Escape") node.blur();
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
  for (const [name, listener] of Object.entries(listeners)) node.addEventListener(name, listener);
  return () => show(...shown);
}

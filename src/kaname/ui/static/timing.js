// Waiting, and telling whether what was waited for is still wanted.

/** Long enough for the click that follows a release. */
const CLICK_MILLISECONDS = 30;

let isPointerDown = false;

function onPress() {
  isPointerDown = true;
}

async function onRelease() {
  await pause(CLICK_MILLISECONDS);
  isPointerDown = false;
}

document.addEventListener("pointerdown", onPress, { capture: true });
for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(name, onRelease, { capture: true });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits until no finger or mouse button is down. */
export async function pointerReleased() {
  while (isPointerDown) await pause(CLICK_MILLISECONDS);
}

/** Of several pieces of work, only the latest may touch the screen. */
export class Latest {
  #count = 0;

  /** Begins a piece of work, and returns a test of whether it is still the latest. */
  begin() {
    this.cancel();
    const mine = this.#count;
    return () => mine === this.#count;
  }

  /** No work begun so far is wanted any more. */
  cancel() {
    this.#count += 1;
  }
}

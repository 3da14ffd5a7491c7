// Talking to the server, and remembering things for this tab.

export async function post(action, body) {
  const response = await fetch(`/api/${action}`, { method: "POST", body }).catch(() => {
    throw new Error("Kaname is not running. Start it again with: kaname play");
  });
  const answer = await response.json().catch(() => ({ error: "the server failed" }));
  if (!response.ok) throw new Error(answer.error);
  await handsOff();
  return answer;
}

export const ask = (action, fields = {}) => post(action, JSON.stringify(fields));

let toastTimer;
export function toast(text) {
  const node = document.getElementById("toast");
  node.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (node.textContent = ""), 5000);
}

// Session storage is a tab's own, and survives a reload.
export const recall = (key) => JSON.parse(sessionStorage.getItem(key));
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    toast("This record is too large to survive a reload.");
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Redrawing a button between press and release would swallow the click.
let pressed = false;
document.addEventListener("pointerdown", () => (pressed = true), true);
for (const name of ["pointerup", "pointercancel", "contextmenu"]) document.addEventListener(name, () => setTimeout(() => (pressed = false), 30), true);
async function handsOff() {
  while (pressed) await pause(30);
}

// Only the latest piece of work may touch the screen: `begin()` returns a test of whether it still is.
export class Latest {
  count = 0;

  begin() {
    const mine = ++this.count;
    return () => mine === this.count;
  }
}

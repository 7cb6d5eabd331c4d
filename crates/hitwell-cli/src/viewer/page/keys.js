// Binds keys and buttons to actions, and leaves each control the keys that are its own.

import { byId } from "./dom.js";

/** @typedef {[key: string, button: string, act: () => void]} Action The button's id is "" if there is none. */

/**
 * @param {Action[]} actions
 * @param {() => void} after
 */
export function bind(actions, after) {
  for (const [, id, act] of actions.filter(([, id]) => id)) {
    byId(id, HTMLButtonElement).addEventListener("click", () => {
      act();
      after();
    });
  }
  addEventListener("keydown", (event) => {
    const action = actions.find(([key]) => key === keyName(event));
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isOwnKey(event)) return;
    event.preventDefault();
    action[2]();
    after();
  });
}

/**
 * Caps Lock is no Shift, and a sign is the same whether or not its layout needs Shift for it.
 * @param {KeyboardEvent} event
 */
function keyName({ key, shiftKey }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  return shiftKey && /^[a-z]/i.test(key) ? `Shift ${name}` : name;
}

/** @param {KeyboardEvent} event */
function isOwnKey({ key, target }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, [type=search]")) return true;
  if (key === "Escape") return byId("help", HTMLElement).matches(":popover-open");
  if (key === " ") return target.matches("button, [type=checkbox]");
  if (key === "Enter") return !target.matches("#world");
  const canScroll = target.matches(".scrolls") && target.scrollHeight > target.clientHeight;
  return canScroll && (key === "ArrowUp" || key === "ArrowDown");
}

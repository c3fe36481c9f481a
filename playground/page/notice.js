// The one message that lies over the level.

export function notify(text) {
  document.getElementById("notice").textContent = text;
}

export const clearNotice = () => notify("");

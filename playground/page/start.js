// Loads the rest of the page. It stands apart so that it still runs when the library does not.

import { clearNotice, notify } from "./notice.js";

try {
  await import("./main.js");
  document.body.classList.remove("unready");
  clearNotice();
} catch (error) {
  notify(`The library did not load. Reload the page to try again. The cause: ${error.message}`);
}

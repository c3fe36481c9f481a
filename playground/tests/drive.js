// Uses the playground as a visitor would. Arguments: the built page's folder, and one for screenshots.

import "./page.js";
import "./scenes.js";

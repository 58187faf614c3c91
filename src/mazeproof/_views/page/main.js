// Starts the page.

import { Level } from "./level.js";
import { offerThemes } from "./widgets.js";

offerThemes(document.getElementById("theme"));
new Level(document.querySelector("main"), JSON.parse(document.getElementById("levels").textContent)[0]);

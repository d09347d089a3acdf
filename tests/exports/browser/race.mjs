// Joins a native server with the autopilot. xtask runs the server, and compares the two times.

import { Game } from "./game.mjs";

/** Software rendering is slow, and a slow frame would be measured as a correction. */
const SMALL = { width: 160, height: 90 };
const LARGE = { width: 800, height: 450 };

await Game.run(async (game) => {
  const line = (start) => game.until(start, (line) => line.startsWith(start) && line);
  await game.page.setViewportSize(SMALL);
  await game.open(`?autopilot&name=Browser&join=${process.argv.at(-1)}`);
  console.log(await line("Finish"));
  console.log(await line("Corrected"));
  await game.page.setViewportSize(LARGE);
  await game.page.waitForTimeout(1000);
  await game.screenshot("web-race");
});

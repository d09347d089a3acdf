// Passes on what the tick benchmark prints.

import { Game } from "./game.mjs";

await Game.run(async (game) => {
  await game.open();
  await game.until("the benchmark ends", (line) => {
    if (line.startsWith("Tick ")) console.log(line);
    return line === "Done";
  });
});

// The main path, in Firefox.

import { playByHand } from "./by_hand.mjs";
import { Game } from "./game.mjs";

await Game.runInFirefox(async (game) => {
  await playByHand(game, "firefox");
  await game.open("?autopilot&hurry&quality=lowest");
  const finish = await game.until("the ride ends", (line) => line.startsWith("Finish") && line);
  console.log(`ok the autopilot finishes\n${finish}`);
});

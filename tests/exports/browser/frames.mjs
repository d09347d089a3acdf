// Prints how many frames a second the sample's best and lowest qualities draw, in turns.

import { Game } from "./game.mjs";

const ROUNDS = 3;
const SECONDS = 6;
const WARM_UP_FRAMES = 10;

async function frameRate(game, quality) {
  await game.open(`?report&quality=${quality}`);
  await game.report("it starts");
  await game.click(0.5, 0.5);
  const playing = await game.report("it plays", (state) => !state.waiting);
  const from = await game.report("it is warm", (s) => s.frames > playing.frames + WARM_UP_FRAMES);
  const to = await game.report("time passes", (state) => state.clock > from.clock + SECONDS);
  await game.screenshot(`web-${quality}`);
  return (to.frames - from.frames) / (to.clock - from.clock);
}

await Game.run(
  async (game) => {
    for (let round = 0; round < ROUNDS; round++) {
      console.log(`Frames ${await frameRate(game, "high")} ${await frameRate(game, "lowest")}`);
    }
  },
  { page: { viewport: { width: 1280, height: 720 } } },
);

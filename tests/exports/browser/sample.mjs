// Plays the sample in Chromium, on a desktop.

import assert from "node:assert/strict";
import { Game, xdotool } from "./game.mjs";
import { playByHand, turn } from "./by_hand.mjs";

async function keepBestTime(game) {
  await game.open("?autopilot&hurry&keep-best&report");
  await game.until("the first stage ends", (line) => line.startsWith("Stage"));
  await game.screenshot("web-ride");
  const finish = await game.until("the ride ends", (line) => line.startsWith("Finish") && line);
  console.log(`ok the autopilot finishes\n${finish}`);
  await game.untilStored(".surftime");
  await game.click(0.5, 0.5);
  xdotool("key", "r");
  await game.expect("R then rides again", (state) => state.stage === 0 && state.speed === 0);

  await game.open("?report");
  const { best } = await game.expect("a best time survives a reload", (state) => state.best > 0);
  assert.ok(finish.includes((best % 60).toFixed(3)), `${best} is not the time in "${finish}"`);
}

async function openMaps(game) {
  await game.drop(process.argv.at(-1));
  await game.expect("a dropped map shows a progress bar", (state) => state.loading);
  await game.screenshot("web-loading");
  await game.expect("the dropped map opens", (state) => state.course.startsWith("town.bsp"));
  await game.screenshot("web-dropped");
  await game.open("?report&level=res://levels/yard.bsp");
  await game.expect("an imported map opens", (state) => state.course.endsWith("yard.bsp"));
  await game.screenshot("web-imported");
}

async function countsTurn(game) {
  await game.open("?report&quality=lowest");
  await game.report("it starts");
  await game.click(0.5, 0.5);
  // The first motion after a capture may include the way to the middle of the window.
  const from = await turn(game, await game.report("a click captures", (state) => state.captured));
  return from.yaw - (await turn(game, from)).yaw;
}

let plainTurn;
await Game.run(async (game) => {
  await playByHand(game, "web");
  plainTurn = await countsTurn(game);
  await keepBestTime(game);
  await openMaps(game);
});
await Game.run(
  async (game) => {
    const ratio = (await countsTurn(game)) / plainTurn;
    assert.ok(Math.abs(ratio - 1) < 0.01, `a 2x display turns ${ratio} times as far`);
    console.log("ok the mouse turns as far on a 2x display");
  },
  { scale: 2 },
);

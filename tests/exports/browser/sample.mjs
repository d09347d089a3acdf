// Plays the sample. With `?report` it prints its state as JSON four times a second.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Game, xdotool } from "./game.mjs";

/** Chromium refuses to lock the pointer again this soon after Escape. */
const LOCK_COOLDOWN_MS = 2000;

/** Waits for a new report that `holds`, and counts that as a passed test. */
async function expect(game, what, holds) {
  game.skip();
  const state = await game.until(what, (line) => {
    const state = line.startsWith("Report ") && JSON.parse(line.slice("Report ".length));
    return state && holds(state) && state;
  });
  console.log(`ok ${what}`);
  return state;
}

async function turn(game, what, from) {
  for (let nudge = 0; nudge < 10; nudge++) {
    xdotool("mousemove_relative", "--", 20, 0);
    await sleep(50);
  }
  return expect(game, what, (state) => Math.sin(from.yaw - state.yaw) > 0.02);
}

async function playByHand(game) {
  await game.open("?report");
  await expect(game, "it starts with a free pointer", (state) => !state.captured && !state.best);
  await game.screenshot("web-title");
  await game.click(0.5, 0.5);
  const start = await expect(game, "a click captures", (state) => state.captured && !state.menu);
  await turn(game, "the mouse turns the view", start);

  xdotool("key", "Escape");
  const paused = await expect(game, "one Escape pauses", (state) => state.menu && !state.captured);
  await game.screenshot("web-menu");
  await sleep(LOCK_COOLDOWN_MS);
  await game.click(0.05, 0.5);
  await expect(game, "a click resumes", (state) => state.captured && !state.menu);
  await turn(game, "looking resumes", paused);

  // Last, since at a low frame rate it may walk off the deck, and a fall resets the view.
  xdotool("keydown", "w");
  const ahead = ({ position: [x, , z] }) =>
    (start.position[0] - x) * Math.sin(start.yaw) + (start.position[2] - z) * Math.cos(start.yaw);
  await expect(game, "W walks forward", (state) => ahead(state) > 0.5);
  xdotool("keyup", "w");
}

async function keepBestTime(game) {
  await game.open("?autopilot&keep-best&hurry");
  await game.until("the first stage ends", (line) => line.startsWith("Stage"));
  await game.screenshot("web-ride");
  const finish = await game.until("the ride ends", (line) => line.startsWith("Finish") && line);
  console.log(`ok the autopilot finishes\n${finish}`);
  await game.untilStored(".surftime");

  await game.open("?report");
  const { best } = await expect(game, "a best time survives a reload", (state) => state.best > 0);
  assert.ok(finish.includes((best % 60).toFixed(3)), `${best} is not the time in "${finish}"`);
}

async function openMaps(game) {
  await game.drop(process.argv.at(-1));
  await expect(game, "a dropped map shows a progress bar", (state) => state.loading);
  await game.screenshot("web-loading");
  await expect(game, "the dropped map opens", (state) => state.course.startsWith("town.bsp"));
  await game.screenshot("web-dropped");
  await game.open("?report&level=res://levels/yard.bsp");
  await expect(game, "an imported map opens", (state) => state.course.endsWith("yard.bsp"));
  await game.screenshot("web-imported");
}

await Game.run(async (game) => {
  await playByHand(game);
  await keepBestTime(game);
  await openMaps(game);
});

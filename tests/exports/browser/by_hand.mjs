// The main path through the sample, with real keys and a real mouse.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { xdotool } from "./game.mjs";

/** Chromium refuses to lock the pointer again this soon after Escape. */
const LOCK_COOLDOWN_MS = 2000;

/** Moves the mouse 200 points to the right, and returns the state once the view is at rest. */
export async function turn(game, from) {
  const scale = await game.page.evaluate(() => devicePixelRatio);
  for (let nudge = 0; nudge < 10; nudge++) {
    xdotool("mousemove_relative", "--", 20 * scale, 0);
    await sleep(50);
  }
  let yaw = from.yaw;
  return game.report("the view turns", (state) => {
    const isAtRest = state.yaw === yaw;
    yaw = state.yaw;
    return isAtRest && Math.sin(from.yaw - yaw) > 0.02;
  });
}

export async function playByHand(game, name) {
  await game.open("?report");
  const held = await game.expect("it starts on its title", (s) => s.waiting && !s.captured);
  await game.screenshot(`${name}-title`);
  xdotool("mousemove", 400, 300, "keydown", "w");
  const later = await game.report("time passes", (state) => state.frames > held.frames + 8);
  xdotool("keyup", "w");
  assert.deepEqual(later.position, held.position);
  console.log("ok the player is held until the first click");
  await game.click(0.5, 0.5);
  const start = await game.expect("a click captures", (state) => state.captured && !state.menu);
  await turn(game, start);
  console.log("ok the mouse turns the view");

  xdotool("key", "Escape");
  await game.expect("one Escape pauses", (state) => state.menu && !state.captured);
  await game.screenshot(`${name}-menu`);
  xdotool("key", "Escape");
  const paused = await game.expect("another closes the menu", (state) => !state.menu);
  await sleep(LOCK_COOLDOWN_MS);
  await game.click(0.5, 0.5);
  await game.expect("a click resumes", (state) => state.captured && !state.menu);
  await turn(game, paused);
  console.log("ok looking resumes");

  // Last, since at a low frame rate it may walk off the deck, and a fall resets the view.
  xdotool("keydown", "w");
  const ahead = ({ position: [x, , z] }) =>
    (start.position[0] - x) * Math.sin(start.yaw) + (start.position[2] - z) * Math.cos(start.yaw);
  await game.expect("W walks forward", (state) => ahead(state) > 0.5);
  xdotool("keyup", "w");
}

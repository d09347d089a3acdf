// Plays the sample with fingers, on a phone as Chromium imitates it.

import { Game } from "./game.mjs";

const UPRIGHT = { width: 390, height: 844 };
const SIDEWAYS = { width: 844, height: 390 };
const PHONE = { viewport: UPRIGHT, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

async function play(game) {
  const session = await game.page.context().newCDPSession(game.page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const tap = async (point) => {
    await touch("touchStart", point);
    await touch("touchEnd");
  };
  const fits = (size) => (state) => String(state.units) === `${size.width},${size.height}`;

  await game.open("?report");
  await game.expect("upright, a unit is a point", fits(UPRIGHT));
  await game.expect("slow frames lower the quality", (state) => state.quality !== "high");
  await tap([200, 300]);
  const start = await game.expect("a tap begins", (state) => !state.waiting && !state.captured);
  await game.screenshot("phone-upright");
  await touch("touchStart", [208, 770]);
  await game.expect("a button crouches", (state) => state.crouching);
  await touch("touchMove", [260, 770]);
  await game.expect("and its finger still looks", (state) => state.yaw < start.yaw - 0.1);
  await touch("touchEnd");

  await touch("touchStart", [100, 740]);
  await touch("touchStart", [100, 740], [320, 42]);
  await game.expect("a second finger opens the menu", (state) => state.menu);
  await touch("touchEnd");
  await game.screenshot("phone-upright-menu");

  await game.page.setViewportSize(SIDEWAYS);
  await game.expect("sideways, a unit is a point", fits(SIDEWAYS));
  await game.screenshot("phone-sideways-menu");
  await tap([150, 115]);
  await game.expect("a tap resumes", (state) => !state.menu);
  await touch("touchStart", [100, 290]);
  await touch("touchMove", [100, 330]);
  await game.expect("the stick moves", (state) => state.speed > 1);
  await game.screenshot("phone-sideways");
}

await Game.run(play, { page: PHONE });

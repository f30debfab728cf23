// Usage: node player.mjs PAGE FRAME [--tree]
// Works every control of a 1920 × 1080 player, saves frame FRAME as frame.png, and prints the last caption.
import assert from "node:assert/strict";
import { withPage } from "./browser.mjs";

await withPage(process.argv[2], async page => {
  const atStep = step => page.until(`document.getElementById("link")?.textContent == "Step ${step}" && play.ariaPressed == "false"`);
  const spot = (id, share = 0.5) => page.value(`(box => ({ x: box.x + box.width * ${share}, y: box.y + box.height / 2 }))(${id}.getBoundingClientRect())`);
  const picture = () => page.value("picture.toDataURL()");

  await page.resize(1920, 1200);
  await page.open("");
  await atStep(0);
  await page.value(`scrub.value = ${process.argv[3]}; scrub.dispatchEvent(new Event("input"))`);
  await page.photograph("frame.png", { x: 0, y: await page.value("Math.round(picture.getBoundingClientRect().y)"), width: 1920, height: 1080, scale: 1 });

  await page.press("Home");
  const frame = async () => {
    await page.until(`play.ariaPressed == "false"`);
    return page.value("Number(scrub.value)");
  };
  assert.equal(await frame(), 0);
  await page.press("ArrowRight");
  const stride = await frame();
  assert(stride > 0);
  for (const [key, steps] of [["PageDown", 2], ["ArrowDown", 3], ["PageUp", 2], ["ArrowLeft", 1]]) {
    await page.press(key);
    assert.equal(await frame(), steps * stride, key);
  }

  const last = await page.value("Number(scrub.max)");
  await page.click(await spot("scrub"));
  const middle = await frame();
  assert(Math.abs(middle - last / 2) <= stride + last / 50);
  await page.until("location.hash == link.hash");
  const link = await page.value("location.hash");
  await page.open("#step=0");
  await atStep(0);
  await page.open(link);
  await page.until(`scrub.value == ${Math.ceil(middle / stride) * stride}`);

  await page.press("Home");
  await page.press(" ");
  assert.equal(await page.value("play.ariaPressed"), "true");
  await page.click(await spot("play"));
  assert(await frame() < last);
  await page.value("speed.value = 8");
  await page.click(await spot("play"));
  assert.equal(await frame(), last);

  if (process.argv.includes("--tree")) {
    const full = await picture();
    await page.click(await spot("simplify"));
    assert(await picture() != full);
    await page.press("s");
    assert(await picture() == full);
    const node = await page.value(`(() => {
      const box = picture.getBoundingClientRect();
      for (let y = box.bottom; y > box.top; y -= 12) for (let x = box.left; x < box.right; x += 12) {
        picture.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
        if (picture.style.cursor == "pointer") return { x, y };
      }
    })()`);
    await page.click(node);
    assert(await picture() != full && await page.value("!revealed.hidden && revealed.textContent != ''"));
    await page.photograph("revealed.png");
    await page.press("Escape");
    assert(await picture() == full);
  }
  console.log(await page.value("caption.textContent"));
});

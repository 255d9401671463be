import { expect, expectJsonOf, open, result, test } from "./fixtures";

test("the assignment's menu gives the match, its odds and a league", async ({ page }) => {
  await open(page, "#duel");
  await expect(await result(page, "The match")).toContainText("761");
  await page.getByLabel("Player 1's die").fill("12");
  await page.getByLabel("Player 1 is loaded").check();
  await page.getByLabel("Rounds", { exact: true }).fill("500");
  await page.getByLabel("A tie goes to").selectOption("reroll");
  const flags = "--p1 12 --p2 8 --loaded both --rounds 500 --ties reroll";
  await expectJsonOf(await result(page, "The match"), `dice-cli duel ${flags} --seed 6`);
  await expectJsonOf(await result(page, "Exact odds"), `dice-cli odds duel ${flags}`);

  await page.getByLabel("Also play").check();
  const league = await result(page, "The league");
  await expect(league.getByRole("row", { name: /^d8 / })).toContainText("▲ 56.25%");
  await expectJsonOf(league, "dice-cli league 6 8 loaded:6 loaded:8 --rounds 500 --seed 6");
});

test("a program's score is set beside that of fair dice", async ({ page }) => {
  await open(page, "#duel?p1=6&p2=6&p2_loaded=on&rounds=1000&score=350,480,170&seed=6&v=1");
  const odds = await result(page, "Exact odds");
  await expect(odds).toContainText("skewed towards player 2");
  await expectJsonOf(odds, "dice-cli odds duel --p1 6 --p2 6 --loaded p2 --score 350,480,170");
});

test("a long run is shared among workers, with the command line's result", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  });
  await open(page, "#duel?p1=6&p2=8&rounds=1000&seed=6&v=1");
  await result(page, "The match");
  let helpers = 0;
  page.on("worker", () => helpers++);
  await page.getByLabel("Rounds", { exact: true }).fill("3e8");
  const match = await result(page, "The match");
  await expectJsonOf(match, "dice-cli duel --p1 6 --p2 8 --rounds 3e8 --seed 6");
  expect(helpers).toBeGreaterThanOrEqual(3);
});

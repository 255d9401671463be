import { expect, expectJsonOf, open, result, shell, test } from "./fixtures";

test("typed counts get a verdict, and the measured die goes to other screens", async ({ page }) => {
  await open(page, "#audit");
  await page.getByLabel("Counts", { exact: true }).fill("10 10 10 10 10 50");
  const verdict = await result(page, "The verdict");
  await expect(verdict.locator(".conclusion")).toContainText("Verdict: biased");
  await expectJsonOf(verdict, "dice-cli audit --counts 10,10,10,10,10,50");
  await verdict.getByRole("link", { name: "Odds" }).click();
  await expect((await result(page, "Exact odds")).getByRole("row", { name: /^6 / })).toContainText(
    "1/2",
  );
});

test("a doubt about a pasted log is settled by a click, and the log is in no link", async ({
  page,
}) => {
  const rolls = shell("dice-cli roll d6 --count 120 --seed 1").trim().split("\n");
  const log = [
    "colour,roll",
    ...rolls.map((face, row) => `${row % 2 ? "red" : "blue"},${face}`),
  ].join("\n");
  await open(page, "#audit");
  await page.getByRole("radio", { name: "Use a log" }).check();
  await page.getByLabel("Paste a log").fill(log);
  await page.getByRole("button", { name: "Label column: colour" }).click();
  await expectJsonOf(await result(page, "The verdict"), "dice-cli audit log.txt --by colour", {
    "log.txt": log,
  });
  expect(page.url()).not.toContain("blue");
});

test("a file of several megabytes is read whole", async ({ page }) => {
  const log = shell("dice-cli roll d20 --count 1000 --seed 1").repeat(1000);
  await open(page, "#audit?source=log&v=1");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "d20.txt", mimeType: "text/plain", buffer: Buffer.from(log) });
  await expectJsonOf(await result(page, "The verdict"), "dice-cli audit d20.txt", {
    "d20.txt": log,
  });
});

test("faces are tapped while rolling", async ({ page }) => {
  await open(page, "#audit");
  await page.getByRole("radio", { name: "Tap faces" }).check();
  await page.getByLabel("Die", { exact: true }).selectOption("d20");
  for (const face of [20, 3, 20, 7])
    await page.getByRole("button", { name: new RegExp(`^${face} `) }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expectJsonOf(await result(page, "The verdict"), "dice-cli audit taps.txt --die d20", {
    "taps.txt": "20\n3\n20",
  });
});

test("what was chosen for one log is not applied to the next", async ({ page }) => {
  const log = shell("dice-cli roll d6 --count 600 --seed 1");
  await open(page, "#audit?source=log&die=d20&skip=3&v=1");
  await page.getByLabel("Paste a log").fill(log);
  await expectJsonOf(await result(page, "The verdict"), "dice-cli audit log.txt", {
    "log.txt": log,
  });
});

test("Back brings back taps that were cleared, for good", async ({ page }) => {
  await open(page, "#audit?source=taps&v=1");
  for (const name of [/^1 /, /^2 /, "Start again"])
    await page.getByRole("button", { name }).click();
  await page.goBack();
  await expect(page.getByText("The latest: 1, 2")).toBeVisible();
  await open(page, "#odds");
  await page.reload();
  await page.getByRole("link", { name: "Audit" }).click();
  await expect(page.getByText("The latest: 1, 2")).toBeVisible();
});

test("one button skips every kind of bad cell, and another names the rival", async ({ page }) => {
  const totals = shell("dice-cli roll 2d6 --count 400 --seed 1");
  const log = `${totals}miss\n<b>x</b>\n${"1\n".repeat(20)}`;
  await open(page, "#audit?source=log&v=1");
  await page.getByLabel("Paste a log").fill(log);
  await expect(page.getByRole("alert")).toContainText('line 402: "<b>x</b>"');
  await page.getByRole("button", { name: "Skip: miss, Skip: <b>x</b>, Die: 2d6, Skip: 1" }).click();
  const verdict = await result(page, "The verdict");
  await expect(verdict).toContainText("400 rolls, tested against 2d6");
});

test("a workbook is read, and its sheet chosen by a click", async ({ page }) => {
  for (const file of ["two-sheets.xlsx", "two-sheets.ods"]) {
    await open(page, "#audit?source=log&v=1");
    await page.getByLabel("Choose a file").setInputFiles(`../../dice-cli/tests/logs/${file}`);
    await page.getByRole("button", { name: "Sheet: Blue" }).click();
    await expect(await result(page, "The verdict")).toContainText("Roll: 12 rolls");
  }
});

test("advice on a replayed log is a button too", async ({ page }) => {
  await open(page, "#strategies?strategies=pass&v=1");
  const buffer = Buffer.from("3-4\n2-2\noops\n1-3\n");
  await page
    .getByLabel("Replay a log of rolls")
    .setInputFiles({ name: "night.txt", mimeType: "text/plain", buffer });
  await page.getByRole("button", { name: "Skip: oops" }).click();
  await expect(await result(page, "Side by side")).toContainText("night.txt");
});

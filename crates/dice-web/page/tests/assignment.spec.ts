import { expect, expectJsonOf, open, result, shell, test, writeFiles } from "./fixtures";

test("a seed prints what each system's rand() gives", async ({ page }) => {
  await open(page, "#assignment");
  await page.getByLabel("Seed", { exact: true }).fill("4");
  for (const system of ["Windows", "Mac", "Linux"]) {
    await page.getByRole("radio", { name: system }).check();
    const game = shell(`dice-cli craps --seed 4 --rng ${system}`);
    await expect((await result(page, "It should print")).locator("pre")).toHaveText(game);
  }
  await expectJsonOf(await result(page, "Seeds to try"), "dice-cli check --seeds --rng linux");
  await page.getByLabel("Play many games").fill("1000");
  await expectJsonOf(
    await result(page, "Many games"),
    "dice-cli craps --seed 4 --rng linux --games 1000",
  );
});

test("a pasted output has its wrong line marked", async ({ page }) => {
  const right = shell("dice-cli craps --seed 12 --rng linux");
  const output = right.replace("The point is 8", "The point is 9");
  await open(page, "#assignment");
  await page.getByLabel("Paste what your program printed").fill(output);
  await page.getByLabel("The seed that it was given").fill("12");
  await expect(page.locator(".lines .wrong")).toHaveText("The point is 9");
  await expectJsonOf(await result(page, "The grade"), "dice-cli check output.txt --seed 12", {
    "output.txt": output,
  });
  await page.getByLabel("Paste what your program printed").fill(right);
  await expect(await result(page, "The grade")).toContainText("pass, with the rolls of seed 12");
});

test("every mistake of a pasted output is marked, and part 1 is recognised", async ({ page }) => {
  const right = `12\n${shell("dice-cli craps --seed 12 --rng linux")}`;
  await open(page, "#assignment");
  const field = page.getByLabel("Paste what your program printed");
  await field.fill(right.replace("The point is", "Point:").replace(/The point was.*/, "You lose"));
  await expect(page.locator(".lines .wrong")).toHaveText(["Point: 8", "You lose"]);
  await field.fill(shell("dice-cli die-test --rng mac"));
  await expect(await result(page, "The grade")).toContainText("pass, as part 1 (macos)");
});

test("a class's folder has a row for each student, as on the command line", async ({
  page,
}, info) => {
  const right = shell("dice-cli craps --seed 12 --rng linux");
  const files = {
    "class/.DS_Store": "\0",
    "class/<b>ann/seed-12.txt": right,
    "class/<b>ann/assign8.cpp": "int main() {}",
    "class/bob/seed-12.txt": right.replace("2 + 4 = 6", "2 + 4 = 7").replace("Winner", "winner"),
    "class/cy/assign8.cpp": "int main() {}",
  };
  writeFiles(info.outputPath(), files);
  await open(page, "#assignment");
  await page.getByLabel("Choose a folder").setInputFiles(info.outputPath("class"));
  const grade = page.getByRole("region", { name: "The grade" });
  await expect(grade.locator(".conclusion")).toHaveText("1 of 3 pass.");
  await expect(grade.locator("tbody tr > *")).toHaveText([
    ...["<b>ann", "pass", "right", "right", "right"],
    ...["bob", "fail", "wrong", "right", "wrong"],
    ...["cy", "fail", "unchecked", "unchecked", "unchecked"],
  ]);
  await expect(grade.getByRole("listitem").first()).toContainText("rules, seed 12, seed-12.txt");
  await grade.getByText("Show line 3").click();
  await expect(grade.locator(".wrong")).toHaveText("Roll: 2 + 4 = 7");
  await expectJsonOf(grade, "dice-cli check class", files);
});

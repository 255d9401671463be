// What the tests share. Every test fails on a console error or a request to the network.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { CLI_FOLDER, PAGE } from "./places";

export { expect };

export const test = base.extend({
  page: async ({ page }, runTest) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) faults.push(`a request for ${url}`);
    });
    await runTest(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, hash: string): Promise<void> {
  await page.goto(PAGE + hash);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
}

/** Waits for every answer, and gives leave to those of a link that a slow machine has held back. */
export async function settle(page: Page): Promise<void> {
  await expect(async () => {
    const held = page.getByRole("button", { name: "Work it out" });
    if (await held.first().isVisible()) await held.first().click({ timeout: 1000 });
    expect(await page.locator("[data-status=working], [data-status=held]").count()).toBe(0);
  }).toPass();
}

export async function result(page: Page, title: string | RegExp): Promise<Locator> {
  await settle(page);
  const region = page.getByRole("region", { name: title, exact: true });
  await expect(region).toHaveAttribute("data-status", "done");
  return region;
}

export async function download(within: Locator, button: string): Promise<string> {
  const started = within.page().waitForEvent("download");
  await within.getByRole("button", { name: button, exact: true }).click();
  return readFileSync(await (await started).path(), "utf8");
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Runs a line in a real shell, in a folder that has these files. */
export function shell(line: string, files: Record<string, string> = {}): string {
  const cwd = mkdtempSync(join(tmpdir(), "dice-page-"));
  try {
    writeFiles(cwd, files);
    const env = { PATH: CLI_FOLDER + delimiter + (process.env.PATH ?? "") };
    // `check` exits with 3 for an output that is wrong.
    return execFileSync("sh", ["-c", `${line} || [ $? = 3 ]`], {
      cwd,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The last digits of a float may differ between maths libraries. */
function parsed(json: string): unknown {
  return JSON.parse(json, (_, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(9)) : value,
  );
}

/** The answer's JSON must be that of this command, and of the command that the page offers. */
export async function expectJsonOf(
  answer: Locator,
  command: string,
  files: Record<string, string> = {},
): Promise<void> {
  const ours = parsed(await download(answer, "JSON"));
  const offered = (await answer.locator(".command").textContent()) ?? "";
  for (const line of [command, offered]) {
    expect(ours, line).toEqual(parsed(shell(`${line} --format json`, files)));
  }
}

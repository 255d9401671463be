// Times the page in Chromium, from a file. Each figure is the median of its runs, each in a new tab.

import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { CLI_FOLDER, launchOptions, PAGE } from "../tests/places";

const RUNS = 7;
const EVERYDAY_ROLLS = ["3d6", "4d6dl1", "2d20kh1+5", "8d6", "d6!", "8d6cs>=5", "d100"];
const MILLION_ROLLS = Array.from(
  { length: 1e6 },
  (_, roll) => ((roll * roll + (roll >> 3)) % 20) + 1,
).join("\n");

/** In the page: notes its longest task and its latest input, and offers `drawn`. */
const PROBE = `
  window.longestTask = 0;
  window.inputAt = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
  }).observe({ type: "longtask" });
  addEventListener("input", (event) => (inputAt = event.timeStamp), true);

  // The time from the latest input, or the opening, to the frame with every answer and a new chart.
  window.drawn = () => new Promise((resolve) => {
    const old = document.querySelector("[role=img] svg");
    const look = () => {
      const charts = [...document.querySelectorAll("[role=img]")].map((frame) => frame.firstChild);
      const isBusy = document.querySelector("[data-status=working]");
      if (isBusy || charts.length === 0 || charts.includes(null) || charts[0] === old) requestAnimationFrame(look);
      else setTimeout(() => resolve(performance.now() - inputAt));
    };
    look();
  });
  window.opened = drawn();
`;

async function timeOf(page: Page, action: () => Promise<void>): Promise<number> {
  await page.evaluate("void (window.next = drawn())");
  await action();
  return page.evaluate<number>("next");
}

async function opening(page: Page, hash: string): Promise<number> {
  await page.goto(PAGE + hash);
  return page.evaluate<number>("opened");
}

function median(times: number[]): number {
  return times.toSorted((one, other) => one - other)[Math.floor(times.length / 2)] ?? NaN;
}

const WORK: Record<string, (page: Page) => Promise<number>> = {
  "opening, until the first odds are drawn": (page) => opening(page, ""),

  "an everyday roll, from the key to its chart": async (page) => {
    await opening(page, "#odds?rolls=d4&v=1");
    const times: number[] = [];
    for (const roll of EVERYDAY_ROLLS) {
      times.push(await timeOf(page, () => page.getByLabel("Roll", { exact: true }).fill(roll)));
    }
    return median(times);
  },

  "opening on three strategies, until all is drawn": (page) => opening(page, "#strategies"),

  "a log of a million rolls, until its chart is drawn": async (page) => {
    await opening(page, "#audit");
    await page.getByRole("radio", { name: "Use a log" }).check();
    const log = { name: "d20.txt", mimeType: "text/plain", buffer: Buffer.from(MILLION_ROLLS) };
    // Handing over the file is the benchmark's own work, so its task does not count.
    await page.evaluate(
      "addEventListener('input', () => setTimeout(() => (longestTask = 0), 20), true)",
    );
    return timeOf(page, () => page.getByLabel("Choose a file").setInputFiles(log));
  },
};

const browser = await chromium.launch(launchOptions);
console.log("| Work | Milliseconds | Longest task, if over 50 ms |\n|---|--:|--:|");
for (const [name, work] of Object.entries(WORK)) {
  const [times, tasks]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(PROBE);
    times.push(await work(page));
    tasks.push(await page.evaluate<number>("longestTask"));
    await page.close();
  }
  console.log(`| ${name} | ${median(times).toFixed(0)} | ${Math.max(...tasks) || ""} |`);
}

/** A name, the screen, the field that makes the run long, its value, and the same run as a command. */
const LONG_RUNS = [
  [
    "the duel",
    "#duel?p1=6&p2=8&rounds=10&seed=1&v=1",
    "Rounds",
    "2e9",
    "duel --p1 6 --p2 8 --rounds",
  ],
  [
    "the table",
    "#strategies?strategies=pass-odds&sessions=10&seed=1&v=1",
    "Sessions",
    "1e6",
    `table pass-odds --plot ${join(tmpdir(), "dice-bench.svg")} --sessions`,
  ],
] as const;

async function inThePage(
  hash: string,
  label: string,
  size: string,
  workers: number,
): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(PROBE);
  await page.addInitScript(
    `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${workers} })`,
  );
  await opening(page, hash);
  const time = await timeOf(page, () => page.getByLabel(label, { exact: true }).fill(size));
  await page.close();
  return time;
}

function natively(command: string): number {
  const start = performance.now();
  execFileSync(join(CLI_FOLDER, "dice-cli"), `${command} --seed 1 --threads 1`.split(" "));
  return performance.now() - start;
}

console.log(
  "\n| Long run | Native milliseconds | Its speed, with one worker | With two |\n|---|--:|--:|--:|",
);
for (const [name, hash, label, size, command] of LONG_RUNS) {
  const [native, one, two]: [number[], number[], number[]] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    native.push(natively(`${command} ${size}`));
    one.push(await inThePage(hash, label, size, 1));
    two.push(await inThePage(hash, label, size, 2));
  }
  const speeds = [one, two].map((times) => (median(native) / median(times)).toFixed(2));
  console.log(`| ${name} | ${median(native).toFixed(0)} | ${speeds.join(" | ")} |`);
}
await browser.close();

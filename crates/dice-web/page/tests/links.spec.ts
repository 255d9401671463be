// Links as users have stored them. Never change one: each must go on giving its answer.

import { expect, open, settle, test } from "./fixtures";

const TABLE = "minimum=15&odds=2&maximum=500&chip=1&house=bar+%3D+2";

const VERSION_1 = {
  "#odds?rolls=2d6&rolls=d12&at_least=7&show=at_least&rolled=2d6&count=100&seed=6&v=1": [
    "7/12",
    "100 rolls, seed 6",
  ],
  [`#craps?bankroll=300&coach=pass&seed=6&${TABLE}&die1=d6&die2=d6&orders=follow%3Broll%3Bchip+5+on+place+6%3Bpress+place+6&v=1`]:
    ["Cash$279"],
  "#craps?seed=6&throws=1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0&orders=two+1%3Broll&v=1":
    ["up $30"],
  [`#strategies?strategies=pass&own_name=flat&own=%5B%5Bbet%5D%5D%0Aon+%3D+%22field%22%0Aamount+%3D+15&bankroll=300&win_goal=50&stop_loss=100&seed=1&max_rolls=20&shooters=3&rolls_per_hour=80&sessions=50&set=base%3D20&${TABLE}&srr=7&v=1`]:
    ["50 sessions of up to 3 shooters or 20 rolls", "pass base=20", "flat"],
  "#strategies?strategies=pass&hours=1&seed=1&v=1": ["up to 100 rolls"],
  "#audit?source=counts&counts=1,2,3,4,5,6,5,4,3,2,1&die=d6&alpha=0.05&craps=on&v=1": ["36 throws"],
  "#audit?source=taps&tapped=d8&taps=1+8+8&v=1": ["3 rolls, tested against d8"],
  "#audit?source=log&column=a&by=b&skip=c&faces=d&tally=on&list=on&pool=on&v=1": [
    "Give some rolls",
  ],
  "#duel?p1=6&p1_loaded=on&p2=8&p2_loaded=on&ties=p1&first_to=3&score=3,1&seed=6&v=1": [
    "The first to 3 wins",
  ],
  "#duel?p1=6&p2=8&p2_loaded=on&rounds=1000&seed=6&rolls=6&rolls=8&played=on&v=1": [
    "761",
    "make sense",
  ],
  "#odds?rolls=n+%3D+1%3B+(n)d6&set=n%3D1..2&at_most=3&v=1": ["n=2", "8.33%"],
  "#craps?bankroll=60&win_goal=60&coach=best-play&house_name=crapless&minimum=10&seed=6&orders=place+2+12%3Broll+1-1&v=1":
    ["Cash$48"],
  "#strategies?strategies=pass&bankroll=20&until_ruin=on&house_name=bubble&sessions=50&seed=1&v=1":
    ["for as long as the money lasts", "bubble house rules"],
  "#strategies?strategies=pass&sheet=a&column=b&skip=c&skip_bad=on&seed=1&v=1": ["up to 200 rolls"],
  "#audit?source=log&sheet=a&skip_bad=on&v=1": ["Give some rolls"],
  "#duel?p1=6&p2=8&rounds=10&rolls=n+%3D+1%3B+(n)d6&rolls=12&set=n%3D2..3&seed=6&v=1": [
    "n=2",
    "n=3",
  ],
  "#assignment?rng=macos&game=4&games=10&seed=12&v=1": ["Roll: 6 + 2 = 8", "10 games, seed 4"],
};

test("the links of version 1 give their answers", async ({ page }) => {
  for (const [link, texts] of Object.entries(VERSION_1)) {
    await open(page, link);
    for (const text of texts) {
      await expect(async () => {
        await settle(page);
        expect(await page.locator("main").textContent(), link).toContain(text);
      }).toPass({ timeout: 60_000 });
    }
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

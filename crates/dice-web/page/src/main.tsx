// The page: its navigation, and the screen that the address names.

import { render, type JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useAddress } from "./address/use-address";
import { compile } from "./engine/wasm";
import { DieFace } from "./parts/die-face";
import { ThemeSwitch } from "./parts/theme-switch";
import { assignment } from "./screens/assignment";
import { audit } from "./screens/audit";
import { craps } from "./screens/craps";
import { duel } from "./screens/duel";
import { odds } from "./screens/odds";
import { anyScreen } from "./screens/screen";
import { strategies } from "./screens/strategies";

const SCREENS = [
  anyScreen(odds),
  anyScreen(craps),
  anyScreen(strategies),
  anyScreen(audit),
  anyScreen(duel),
  anyScreen(assignment),
] as const;

function Page(): JSX.Element {
  const [{ screen, values, isUnasked, problem }, set] = useAddress(SCREENS);
  useEffect(() => {
    document.title = `${screen.name} · Dice toolkit`;
    scrollTo(0, 0);
  }, [screen]);

  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <DieFace face={5} /> Dice toolkit
        </span>
        <nav aria-label="Screens">
          {SCREENS.map((each) => (
            <a
              key={each.id}
              href={`#${each.id}`}
              aria-current={each === screen ? "page" : undefined}
            >
              {each.name}
            </a>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main class={screen.id}>
        <h1>{screen.heading}</h1>
        {problem !== undefined && (
          <p class="problem pinned" role="alert">
            {problem}
          </p>
        )}
        <screen.Body key={screen.id} values={values} set={set} isUnasked={isUnasked} />
      </main>
      <footer>Everything is worked out on this device. Nothing is sent anywhere.</footer>
    </>
  );
}

const TOO_OLD = (
  <p class="problem">
    This browser cannot run the page. It needs WebAssembly with vectors, which browsers have had
    since 2023.
  </p>
);

const root = document.getElementById("page") ?? document.body;
compile().then(
  () => render(<Page />, root),
  () => render(TOO_OLD, root),
);

// Evaluated in the page by test_monkey.py.
async ({ seed, actions }) => {
  let state = seed + 1;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  crypto.getRandomValues = (numbers) => numbers.fill(BigInt(below(2 ** 32))); // the deals' seeds
  const oneOf = (items) => items[below(items.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];

  const press = (pointerType) => () => {
    const cell = oneOf(all(oneOf(['[aria-label*="group of"], [aria-label*="can swap"]', "[data-color]"])));
    if (!cell) return;
    const { x, y, width } = cell.getBoundingClientRect();
    const details = { bubbles: true, isPrimary: true, detail: 1, pointerType, clientX: x + width / 2, clientY: y + width / 2 };
    const types = ["pointermove", "pointerdown", "pointerup", "click"];
    for (const type of [...types, ...(pointerType === "touch" ? types : [])]) cell.dispatchEvent(new PointerEvent(type, details));
  };
  const type = (keys) => () =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: oneOf(keys), bubbles: true, cancelable: true }));

  const onBoard = [
    ...Array(14).fill(press("mouse")),
    ...Array(8).fill(press("touch")),
    ...Array(5).fill(type(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", " ", "Escape"])),
    ...Array(3).fill(type(["u", "u", "y", "y", "h", "h", "c", "+", "-"])),
    () => oneOf(all(".panel button, .panel input, #offers button"))?.click(),
    () => below(2) || type(["n", "r", "g", "g", "s", "?"])(),
  ];
  const onHome = () => oneOf(all(".home button").filter((way) => /^(More games|SameGame|Block Party)/.test(way.textContent) && !way.matches(".daily")))?.click();
  const isHome = () => document.documentElement.dataset.screen === "home";
  const inSheet = () => {
    const ways = all("dialog[open] .card").filter((card) => /^(Mini|Pocket|Block Party|Score Attack)/.test(card.textContent));
    if (ways.length) oneOf(ways).click();
    else document.querySelector("dialog[open]").close();
  };

  for (let action = 0; action < actions || isHome(); action++) {
    (document.querySelector("dialog[open]") ? inSheet : isHome() ? onHome : oneOf(onBoard))();
    // Mostly in bursts; now and then with time for Python to answer and an animation to start.
    if (!below(3)) await new Promise((resolve) => setTimeout(resolve, below(25)));
  }
};

// The page's side of test_double_clicks.py. It reports each request that changes something, and finds the buttons.
if (location.href !== "about:blank") {
  const { names, within } = window.scene;
  const send = window.fetch;
  let underWay = 0;

  sessionStorage.clear();
  localStorage.clear();
  window.fetch = (address, options) => {
    if ((options?.method ?? "GET") !== "GET") console.debug(`asks ${address} ${options.body}`);
    underWay++;
    return send(address, options).finally(() => setTimeout(() => underWay--, 15));
  };

  // The lobby stays in place when it has made a table, as it does for a while on a slow connection.
  window.navigation.addEventListener("navigate", (event) => {
    if (location.pathname.includes("/host/") && event.destination.url.includes("/seat/")) event.preventDefault();
  });

  const dialogs = () => [...document.querySelectorAll("dialog[open]")];
  // Steppers want every press, the log's own buttons only read, and the other language is the same page again.
  // A dock is inert while the GM looks through a player's eyes.
  const SKIPPED = "[data-repeats], .copy, .mark, [lang], [inert] *";

  function buttons() {
    const all = (dialogs().at(-1) ?? document.body).querySelectorAll(`button:enabled:not(${SKIPPED})`);
    return [...all].filter((button) => button.checkVisibility() && button.closest(`dialog, ${within}`));
  }

  /** Alike buttons, such as each row's or each character's, are of one kind. */
  function kindOf(button) {
    if (button.matches(".command")) return "command";
    const words = button.textContent.slice(0, 24);
    const kind = [button.closest("dialog, .shelf")?.ariaLabel, button.className, button.form?.dataset.form, words].join(
      "/",
    );
    return names.reduce((left, name) => left.replaceAll(name, ""), kind).replace(/\d+|(?<![A-Z])[A-F](?![A-Z])/g, "");
  }

  const drawn = () => new Promise(requestAnimationFrame);

  window.sweep = {
    kinds: () => buttons().map(kindOf),

    async settled() {
      do await drawn();
      while (underWay > 0);
      await drawn();
    },

    closeDialogs() {
      for (const dialog of dialogs()) dialog.close();
    },

    /** Fills in the button's form, brings the button into view, and gives its middle. */
    async prepare(kind) {
      const button = buttons().find((one) => kindOf(one) === kind);
      for (const box of button.form?.querySelectorAll("input:invalid, .talk [name=text]") ?? []) {
        box.value = box.list?.options[0]?.value ?? "1";
        box.dispatchEvent(new Event("input"));
      }
      await this.settled();
      button.scrollIntoView({ block: "center", inline: "center" });
      const { x, y, width, height } = button.getBoundingClientRect();
      const middle = [x + width / 2, y + height / 2];
      if (!button.contains(document.elementFromPoint(...middle))) throw new Error(`Something lies over ${kind}`);
      return middle;
    },
  };
}

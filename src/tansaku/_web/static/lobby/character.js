// The form for one character: a field for each cell of its rows in the sheet.
import { field, h, redraw, select } from "../dom.js";
import { openDialog } from "../overlays.js";
import { listed, t } from "../words.js";
import { attempt, problemLine, wordsFor } from "./parts.js";

const say = (key, values) => t(`ui_lobby_character.${key}`, values);
const isFigure = (text) => /^[+-]?\d+$/.test(text);

/** `save` takes the rows, and throws if they are refused. It gives what to do once the form has closed. */
export function editCharacter(game, { fields, sections }, saved, save) {
  const blank = () => fields.map(() => "");
  const columns = fields.map((one, index) => ({ ...one, index }));
  const inSection = (section) => columns.filter((column) => column.section === section);
  const isPower = (index) => fields[index].section === "powers";
  // The first row also holds the first power, which must be removable on its own.
  const rows = structuredClone(saved ?? [blank()]);
  const own = [...rows[0]];
  const problem = problemLine();

  function cellField(row, { index, label, required, examples, entries, role }) {
    const words = !role && examples.some((text) => !isFigure(text));
    const input = h("input", {
      value: row[index].replaceAll("\n", "; "),
      required,
      autocomplete: "off",
      autofocus: role === "name",
      placeholder: examples.length ? say("example", { example: examples[0] }) : null,
      list: words && !entries.length ? `examples-${index}` : null,
      oninput: () => (row[index] = input.value),
    });
    const labelled = field(`${label || "—"}${required ? " *" : ""}`, input);
    if (!entries.length) return h("div", { class: role === "name" && "double" }, labelled);
    const pick = ({ target }) => {
      row[index] = input.value = listed([input.value, target.value].filter(Boolean));
      target.value = "";
    };
    const prompt = say("pick", { heading: label });
    return h("div", { class: "listing" }, labelled, select([["", prompt], ...entries], "", { "aria-label": prompt, onchange: pick }));
  }

  const cells = (row, section) => h("div", { class: ["cells", section] }, inSection(section).map((column) => cellField(row, column)));
  const powers = h("div", { class: "stack" });

  function drawPowers(opened) {
    const change = (alter) => () => {
      alter();
      drawPowers(rows.find((row) => !row.some(Boolean)));
      (powers.querySelector(".power[open] input") ?? powers.lastChild).focus();
    };
    const power = (row, number) =>
      h(
        "details",
        { class: "power", open: row === opened },
        h("summary", null, inSection("powers").map(({ index }) => row[index]).filter(Boolean).slice(0, 4).join(" · ") || say("power", { number: number + 1 })),
        cells(row, "powers"),
        h("button", { type: "button", class: "small", onclick: change(() => rows.splice(number, 1)) }, say("remove_power")),
      );
    redraw(powers, rows.map(power), h("button", { type: "button", onclick: change(() => rows.push(blank())) }, say("add_power")));
  }

  function drawSection(section) {
    if (!inSection(section).length) return null;
    const title = wordsFor(game, `section_${section}`) ?? section;
    if (section === "other" || game.hooks.foldedSections?.includes(section)) return h("details", null, h("summary", null, title), cells(own, section));
    if (section === "powers") drawPowers(!saved && rows[0]);
    return h("fieldset", null, h("legend", null, title), section === "powers" ? powers : cells(own, section));
  }

  const onsubmit = attempt(async () => {
    const [first = blank(), ...rest] = rows.filter((row) => row.some((cell, index) => cell && isPower(index)));
    const later = rest.map((row) => row.map((cell, index) => (isPower(index) || fields[index].section === "other" ? cell : "")));
    const afterwards = await save([own.map((cell, index) => (isPower(index) ? first[index] : cell)), ...later]);
    dialog.close();
    afterwards();
  }, problem);

  const form = h(
    "form",
    { class: "stack character", onsubmit },
    h("p", { class: "quiet" }, say("how")),
    sections.map(drawSection),
    columns.map(({ index, examples }) => h("datalist", { id: `examples-${index}` }, examples.map((value) => h("option", { value })))),
    h(
      "footer",
      null,
      problem,
      h("div", { class: "row end" }, h("button", { type: "button", onclick: () => dialog.close() }, t("ui_lobby.cancel")), h("button", { class: "primary" }, say("save"))),
    ),
  );
  const dialog = openDialog(own[fields.findIndex((one) => one.role === "name")] || say("new"), () => form);
  // A slip of the mouse beside the dialog must not throw a whole character away.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.stopImmediatePropagation(), true);
}

// The GM's picker for the table's list of monsters.
import { api } from "../api.js";
import { field, h, redraw } from "../dom.js";
import { drawReply } from "../table/reply.js";
import { lineForm, named } from "./forms.js";
import { say, view } from "./view.js";

const PAUSE_MS = 200;

/** The reply's first part is the list. What follows it describes a monster that the words name exactly. */
async function search(words) {
  const said = await api("table/lines", { body: { line: `bestiary ${words}` } }).catch((error) => ({ reply: [{ type: "text", text: { text: error.message } }] }));
  const [first, ...rest] = said.reply;
  return first.type === "grid" ? { rows: first.rows.map((row) => row.map(({ text }) => text)), rest } : { rows: [], rest: said.reply };
}

export function drawBestiary(done) {
  let [chosen, rows, timer] = [null, [], null];
  const list = h("div", { class: "r-bestiary", role: "group", "aria-label": say("bestiary") });
  const about = h("div", { class: "stack", "data-about": true });
  const count = named("how_many", { type: "number", value: 1, min: 1, max: 60, required: true });
  const form = lineForm("spawn", [["count", count]], (v) => `spawn ${chosen} count ${v.how_many} ${view.square ? `at ${view.square}` : ""}`, done);

  function drawList() {
    const drawRow = ([id, name, cr, ac, hp]) =>
      h("button", { "aria-pressed": id === chosen, "data-key": `monster/${id}`, onclick: () => choose(id) }, h("b", null, name), h("small", null, [cr && `CR ${cr}`, `AC ${ac}`, `HP ${hp}`].filter(Boolean).join(" · ")));
    redraw(list, rows.map(drawRow));
    form.querySelector("button").disabled = !chosen;
  }

  async function choose(id) {
    chosen = id;
    drawList();
    const { rest } = await search(id);
    if (chosen === id) redraw(about, drawReply(rest));
  }

  async function look() {
    const typed = query.value;
    const found = await search(typed);
    if (typed !== query.value) return;
    [chosen, rows] = [null, found.rows];
    drawList();
    redraw(about, drawReply(found.rest));
    if (typed.trim() && rows.length) choose(rows[0][0]);
  }

  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE_MS);
  };
  const query = named("search", { type: "search", maxlength: 60, placeholder: say("search_example"), oninput });
  drawList();
  look();
  return [h("h3", null, say("bestiary")), field(say("search_monsters"), query), list, form, about];
}

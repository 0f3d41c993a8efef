// 書き出し: the log, pieces and charts that this seat may take away.
import { api } from "../api.js";
import { field, h, redraw, select } from "../dom.js";
import { copyFetched, saveFetched } from "../fetched.js";
import { openDialog, toast } from "../overlays.js";
import { hasWords, t } from "../words.js";
import { table } from "./session.js";

const LISTS = ["character", "enemy", "chart"];
const SEARCHED_FROM = 8;
const say = (key, values) => t(`ui_export.${key}`, values);
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
const viewed = () => (table.viewingAs ? { view_as: table.viewingAs } : {});

/** One piece or chart is pasted where it is wanted, and so is any text but the log's. All else is a file. */
const isPasted = ({ kind, subject }, format) => (subject ? ["ccfolia", "bcdice"].includes(format) : kind !== "log" && format === "text");

/** A button for each of an offer's formats. `view` gives the query that says whose view it is. */
export function exportButtons(offer, view = viewed) {
  return offer.formats.map((format) => {
    const pasted = isPasted(offer, format);
    const action = say(`${pasted ? "copy" : "save"}_${format}`);
    const onclick = () => {
      const [path, query] = [`table/exports/${offer.kind}`, { subject: offer.subject ?? "", format, ...view() }];
      (pasted ? copyFetched(path, query, say(`copied_${format}`)) : saveFetched(path, query)).catch((error) => toast(error.message, true));
    };
    const key = `export/${offer.kind}/${offer.subject}/${format}`;
    return h("button", { class: "small", "data-key": key, "aria-label": say("of", { name: offer.label, action }), onclick }, action);
  });
}

function drawOffer(offer, { how, view, control } = {}) {
  const about = h("div", { class: "grow" }, h("b", null, offer.label), how && h("small", { class: "quiet" }, how));
  return h("li", { class: ["row", control && "fields"], "data-kind": offer.kind }, about, control, h("div", { class: "row" }, exportButtons(offer, view)));
}

/** The GM chooses whose log it is. The party's comes first, as the one that is safe to publish. */
function drawLog(offer) {
  if (!table.isGm) return drawOffer(offer, { how: say("how_own_log") });
  const views = [{ as_party: true }, {}, ...table.frame.characters.map((name) => ({ view_as: name }))];
  const whose = select([say("view_party"), say("view_gm"), ...table.frame.characters].map((name, place) => [place, name]), 0);
  return drawOffer(offer, { how: say("how_log"), view: () => views[whose.value], control: field(say("view"), whose) });
}

function drawRecords(offers) {
  const drawOne = (offer) => (offer.kind === "log" ? drawLog(offer) : drawOffer(offer, { how: hasWords(`ui_export.how_${offer.kind}`) && say(`how_${offer.kind}`) }));
  return h("ul", { class: "offers" }, offers.map(drawOne));
}

const listOffers = (query) => api("table/exports", { query }).catch((error) => toast(error.message, true));

function drawList(game, kind, offers) {
  const [list, none] = [h("ul", { class: "offers" }), h("p", { class: "quiet", role: "status" })];
  let query = {};
  const show = () => {
    const wanted = folded(search.value).split(/\s+/);
    const found = offers.filter(({ label, subject }) => wanted.every((word) => folded(`${label} ${subject}`).includes(word)));
    const wholeFirst = found.sort((one, other) => Boolean(one.subject) - Boolean(other.subject));
    redraw(list, wholeFirst.map((offer) => drawOffer(offer, { view: () => query })));
    none.textContent = found.length > 0 ? "" : say("none_found");
  };
  const change = async (asked) => {
    const fresh = await listOffers((query = asked));
    if (!fresh || asked !== query) return;
    offers = fresh.filter((offer) => offer.kind === kind);
    show();
  };
  const search = h("input", { type: "search", class: "grow", placeholder: say("search"), "aria-label": say("search"), oninput: show });
  show();
  return [h("p", { class: "quiet" }, say(kind === "chart" ? "how_chart" : "how_piece")), offers.length >= SEARCHED_FROM && h("div", { class: "row" }, search, game.exportControl?.(kind, change)), list, none];
}

export async function openExports(game) {
  const offers = await listOffers();
  if (!offers) return;
  const onTab = (tab) => offers.filter(({ kind }) => (LISTS.includes(kind) ? kind : "records") === tab);
  const tabs = ["records", ...LISTS].filter((tab) => onTab(tab).length > 0);
  const body = h("div", { class: "stack" });
  const show = (shown) => {
    const button = (tab) => h("button", { class: "small", "aria-pressed": tab === shown, "data-key": tab, onclick: () => show(tab) }, say(`tab_${tab}`));
    redraw(body, h("div", { class: "row" }, tabs.map(button)), shown === "records" ? drawRecords(onTab(shown)) : drawList(game, shown, onTab(shown)));
  };
  show("records");
  openDialog(t("ui.export"), () => body).classList.add("exports");
}

// 書き出し: the log, pieces and charts that this seat may take away.
import { api } from "../api.js";
import { Button, Tabs } from "../ui/button.js";
import { copyFetched } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { useFetched } from "../ui/fetching.js";
import { Select } from "../ui/fields.js";
import { saveFetched } from "../ui/files.js";
import { Problem } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { List, Row, SearchedList } from "../ui/list.js";
import { hasWords, t } from "../words.js";
import { table } from "./session.js";

const LISTS = ["character", "enemy", "chart"];
const say = (key, values) => t(`ui_export.${key}`, values);
const keyOf = ({ kind, subject }) => `${kind}/${subject}`;

/** One piece or chart is pasted where it is wanted, and so is any text but the log's. All else is a file. */
const isPasted = ({ kind, subject }, format) =>
  subject ? ["ccfolia", "bcdice"].includes(format) : kind !== "log" && format === "text";

/** A button for each of an offer's formats. `query` says whose view it is, or adds a game's own options. */
export function ExportButtons({ offer, query = table.viewQuery }) {
  return offer.formats.map((format) => {
    const pasted = isPasted(offer, format);
    const action = say(`${pasted ? "copy" : "save"}_${format}`);
    const [path, asked] = [`table/exports/${offer.kind}`, { subject: offer.subject ?? "", format, ...query }];
    const take = () => (pasted ? copyFetched(path, asked, say(`copied_${format}`)) : saveFetched(path, asked));
    const label = say("of", { name: offer.label, action });
    return html`<${Button} key=${format} class="small" aria-label=${label} onClick=${take}>${action}<//>`;
  });
}

const Offer = ({ offer, how, query, children }) => html`
  <${Row} title=${offer.label} note=${how} class=${children && "fields"} data-kind=${offer.kind}>
    ${children}
    <div class="row"><${ExportButtons} offer=${offer} query=${query} /></div>
  <//>`;

/** The GM chooses whose log it is. The party's comes first, as the one that is safe to publish. */
function GmLogOffer({ offer }) {
  const [chosen, setChosen] = useState(0);
  const views = [
    [say("view_party"), { as_party: true }],
    [say("view_gm"), {}],
    ...table.frame.characters.map((name) => [name, { view_as: name }]),
  ];
  return html`
    <${Offer} offer=${offer} how=${say("how_log")} query=${views[chosen][1]}>
      <${Select} label=${say("view")} options=${views.map(([name], place) => [place, name])} value=${chosen} onChange=${setChosen} />
    <//>`;
}

function Record({ offer }) {
  if (offer.kind === "log" && table.isGm) return html`<${GmLogOffer} offer=${offer} />`;
  const how = `ui_export.how_${offer.kind === "log" ? "own_log" : offer.kind}`;
  return html`<${Offer} offer=${offer} how=${hasWords(how) && t(how)} />`;
}

function Pieces({ kind, offers, query, control }) {
  const wholeFirst = offers.toSorted((one, other) => Boolean(one.subject) - Boolean(other.subject));
  const textOf = ({ label, subject }) => `${label} ${subject}`;
  return html`
    <p class="quiet">${say(kind === "chart" ? "how_chart" : "how_piece")}</p>
    <${SearchedList} class="rows offers" items=${wholeFirst} keyOf=${keyOf} textOf=${textOf} beside=${control}>
      ${(offer) => html`<${Offer} offer=${offer} query=${query} />`}
    <//>`;
}

function Exports({ game: { ExportControl } }) {
  const [{ tab, query }, setShown] = useState({ tab: "records", query: {} });
  // The buttons use the query that their labels were made for.
  const load = async () => ({ offers: await api("table/exports", { query }), query });
  const { value: loaded, problem } = useFetched(load, [JSON.stringify(query)]);
  if (!loaded) return html`<${Problem}>${problem}<//>`;

  const onTab = (name) => loaded.offers.filter(({ kind }) => (LISTS.includes(kind) ? kind : "records") === name);
  const tabs = ["records", ...LISTS].filter((name) => onTab(name).length > 0).map((name) => [name, say(`tab_${name}`)]);
  const control =
    ExportControl && html`<${ExportControl} kind=${tab} onChange=${(asked) => setShown({ tab, query: asked })} />`;
  const record = (offer) => html`<${Record} offer=${offer} />`;
  return html`
    <${Tabs} tabs=${tabs} value=${tab} onChange=${(name) => setShown({ tab: name, query: {} })} />
    ${
      tab === "records"
        ? html`<${List} class="rows offers" items=${onTab(tab)} keyOf=${keyOf}>${record}<//>`
        : html`<${Pieces} key=${tab} kind=${tab} offers=${onTab(tab)} query=${loaded.query} control=${control} />`
    }`;
}

export const openExports = (game) =>
  openDialog(t("ui.export"), () => html`<${Exports} game=${game} />`, { kind: "exports" });

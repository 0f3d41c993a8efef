// A prompt, as buttons on the screen of whoever must answer it.
import { Button } from "../ui/button.js";
import { useDraft } from "../ui/drafts.js";
import { Select, TextField } from "../ui/fields.js";
import { Chance } from "../ui/figures.js";
import { Form } from "../ui/form.js";
import { classes, html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { Estimate } from "./estimates.js";
import { table } from "./session.js";

const LONG_DETAIL = 40;

/** It answers with `line`, unless it is given an `onClick` of its own. */
export function OptionButton({ option, line, isDefault, ...props }) {
  const isWordy = option.detail?.length > LONG_DETAIL;
  const look = { class: classes("option", isDefault && "primary", isWordy && "wordy"), "data-option": option.id };
  return html`
    <${Button} disabled=${Boolean(option.blocked)} onClick=${() => table.answer(line)} ...${look} ...${props}>
      <span>${option.label}<${Chance} of=${option.chance} /></span>
      ${option.detail && html`<small>${option.detail}</small>`}
      <${Estimate} optionId=${option.id} />
    <//>`;
}

/** Gives an option with the chance of the roll that will really be made. */
function asItWillBe(offered, actor, extras) {
  const option = Object.hasOwn(offered.by_actor, actor) ? offered.by_actor[actor] : offered;
  const chance = extras.length > 0 ? option.with_extras[extras.join(" ")] : option.chance;
  return { ...option, chance, detail: option.blocked ?? option.detail };
}

/** The options of one character, or of the party, for whom `actor` then acts. */
function Asked({ prompt, asked, actor = "", isAlone }) {
  const [picked, setPicked] = useDraft(`extras/${asked.who}`, [], prompt.stamp);
  const extras = asked.extras.map(({ id }) => id).filter((id) => picked.includes(id));
  const tail = [table.handle(asked.who || actor), ...extras].join(" ");

  const button = (offered) => {
    const option = asItWillBe(offered, actor, extras);
    const isDefault = isAlone && option.id === prompt.default;
    return html`<${OptionButton} key=${option.id} option=${option} line="choose ${option.id} ${tail}" isDefault=${isDefault} />`;
  };
  const extra = ({ id, label, detail }) => {
    const toggle = () => setPicked(extras.includes(id) ? extras.filter((other) => other !== id) : [...extras, id]);
    return html`<${Button} key=${id} class="small extra" aria-pressed=${extras.includes(id)} onClick=${toggle}>${label} <small>${detail}</small><//>`;
  };
  return html`
    <div class=${classes("asked", asked.who && "personal")} role="group" aria-label=${asked.title || prompt.text}>
      ${asked.who && html`<b class="whose">${asked.title}</b>`}
      <div class="options">${asked.options.map(button)}</div>
      ${asked.extras.length > 0 && html`<div class="row extras">${asked.extras.map(extra)}</div>`}
    </div>`;
}

function FacesForm({ prompt }) {
  const example = Array(Math.min(prompt.dice[0], 6)).fill("3").join(" ");
  const sending = {
    submit: t("ui.send"),
    submitClass: "primary",
    onSubmit: ({ faces }) => table.answer(`choose ${faces}`),
  };
  return html`
    <${Form} draft="faces" about=${prompt.stamp} class="row" initial=${{ faces: "" }} ...${sending}>
      <${TextField} name="faces" class="grow" aria-label=${prompt.text} placeholder=${example} required />
    <//>`;
}

/** `hasActor` says that it matters which character acts on the party's answer. `beside` joins the question. */
export function Prompt({ frame: { prompt, seat }, hasActor = false, beside }) {
  const [actor, setActor] = useDraft("actor", "", prompt.stamp);
  const mine = table.viewingAs ? [] : prompt.asked.filter((asked) => asked.mine);
  const own = mine.filter((asked) => !asked.stand_in);
  const standIns = mine.filter((asked) => asked.stand_in);
  const waitingFor = own.length === 0 || prompt.each ? prompt.who.filter((who) => !table.plays(who)) : [];
  const forAll = own.length > 1 && own[0].options.find((option) => option.id === prompt.default);

  const row = (asked) =>
    html`<${Asked} key=${asked.who} prompt=${prompt} asked=${asked} actor=${actor} isAlone=${own.length === 1 && !asked.stand_in} />`;
  const actorPicker = html`
    <label class="row quiet">
      ${t("ui.who_acts")}
      <${Select} options=${[["", t("ui.best_suited")], ...prompt.who]} value=${actor} onChange=${setActor} />
    </label>`;
  const answerForAll = () => table.answer(`choose ${forAll.id}`);
  return html`
    <section class="prompt stack" data-prompt=${prompt.id}>
      <div class="prompt-heading"><h2><span role="status">${prompt.text}</span></h2>${beside}</div>
      ${prompt.dice && own.length > 0 && html`<${FacesForm} prompt=${prompt} />`}
      ${own.map(row)}
      ${hasActor && seat.leads && actorPicker}
      ${forAll && html`<${Button} class="primary" data-key="all" onClick=${answerForAll}>${t("ui.for_the_rest", { option: forAll.label })}<//>`}
      ${standIns.length > 0 && html`<details><summary>${t("ui.stand_in")}</summary>${standIns.map(row)}</details>`}
      ${waitingFor.length > 0 && html`<p class="quiet waiting">${t("ui.waiting_for", { names: listed(waitingFor) })}</p>`}
    </section>`;
}

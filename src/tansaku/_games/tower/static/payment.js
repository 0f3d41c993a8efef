// Quick combat: each player offers HP and MP against a remainder that all see change.
import { Face } from "../table/portraits.js";
import { OptionButton } from "../table/prompt.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { NumberField } from "../ui/fields.js";
import { numberIn } from "../ui/form.js";
import { classes, html, useState } from "../ui/html.js";
import { t } from "../words.js";
import { fighter } from "./fighters.js";
import { playIfSure } from "./moves.js";
import { hasUnsentOffers, offerOf, setOffer } from "./offers.js";

const WORTH = { hp: 1, mp: 2 };
const POOLS = Object.keys(WORTH);

/** Keeps the text as it is typed, for as long as it means the amount. */
function AmountBox({ amount, onChange, ...props }) {
  const [typed, setTyped] = useState(null);
  const number = numberIn(typed) ?? 0;
  const stands = typed !== null && (Number.isNaN(number) || number === amount);
  function type(text) {
    setTyped(text);
    if (!Number.isNaN(numberIn(text))) onChange(Math.trunc(numberIn(text) ?? 0));
  }
  const events = { onChange: type, onFocus: ({ target }) => target.select(), onBlur: () => setTyped(null) };
  return html`<${NumberField} value=${stands ? typed : amount || ""} placeholder="0" min=${0} ...${events} ...${props} />`;
}

/** `short` is what the offers lack, and is negative when they come to too much. */
function Stepper({ hero, pool, short }) {
  const [offered, most] = [offerOf(hero.id, pool), hero.can_pay[pool]];
  const label = `${hero.id} ${pool.toUpperCase()}`;
  const offer = (amount) => setOffer(hero.id, pool, Math.min(Math.max(amount, 0), most));
  const step = (sign, by, repeats) => {
    const isStuck = by === 0 || offered === (by > 0 ? most : 0);
    const marks = { "aria-label": `${label} ${sign}`, "data-repeats": repeats, disabled: isStuck };
    return html`<${Button} class="small" onClick=${() => offer(offerOf(hero.id, pool) + by)} ...${marks}>${sign}<//>`;
  };
  return html`
    ${step("−", -1, true)}
    <${AmountBox} amount=${offered} onChange=${offer} aria-label=${label} />
    ${step("+", 1, true)}
    ${step(short < 0 ? t("ui_tower.pay_less") : t("ui_tower.pay_rest"), Math.ceil(short / WORTH[pool]))}`;
}

function Payer({ hero, short }) {
  const isOwn = table.plays(hero.id);
  const line = (pool) => {
    const offered = offerOf(hero.id, pool);
    const theirs = html`<b class="offered">${offered ? `−${offered}` : "・"}</b>`;
    return html`
      <div class="stepper ${pool}">
        <small><b>${pool.toUpperCase()}</b> ${hero[pool] - offered}</small>
        ${isOwn ? html`<${Stepper} hero=${hero} pool=${pool} short=${short} />` : theirs}
      </div>`;
  };
  return html`
    <div class=${classes("payer", !isOwn && "other")} data-payer=${hero.id}>
      <span class="row"><${Face} name=${hero.id} /><b>${hero.id}</b></span>
      ${POOLS.map(line)}
    </div>`;
}

/** It goes with the frame's stamp, so the table refuses it if any offer has changed since this was drawn. */
function ConfirmButton({ option, total, value, isDefault }) {
  const over = total - value;
  const line = "choose confirm";
  // One point over may be the half of an MP, which cannot be kept back.
  const pay = () =>
    over < WORTH.mp
      ? table.send(line)
      : playIfSure(line, option.label, t("ui_tower.confirm_overpay", { total, value, over }));
  const shown = { ...option, detail: t("ui_tower.pay_total", { total }) };
  const disabled = over < 0 || hasUnsentOffers();
  return html`<${OptionButton} option=${shown} isDefault=${isDefault} disabled=${disabled} onClick=${pay} />`;
}

function Remainder({ short }) {
  const text = short < 0 ? t("ui_tower.over", { over: -short }) : t("ui_tower.short", { short });
  return html`<b class=${classes("remainder", short === 0 && "tone-good", short < 0 && "tone-danger")} role="status">${text}</b>`;
}

export function Payment({ frame }) {
  const { value } = frame.state.combat;
  const worths = frame.characters.flatMap((who) => POOLS.map((pool) => offerOf(who, pool) * WORTH[pool]));
  const total = worths.reduce((sum, worth) => sum + worth, 0);
  const [asked] = frame.prompt.asked;
  const ownFirst = frame.characters.toSorted((a, b) => table.plays(b) - table.plays(a));
  const payer = (id) => html`<${Payer} key=${id} hero=${fighter(id, frame)} short=${value - total} />`;
  const choice = (option) => {
    const common = { key: option.id, option, isDefault: option.id === frame.prompt.default };
    if (option.id === "confirm") return html`<${ConfirmButton} total=${total} value=${value} ...${common} />`;
    return html`<${OptionButton} line="choose ${option.id}" ...${common} />`;
  };
  return html`
    <section class="prompt stack payment" data-prompt="pay">
      <div class="sum">
        <div class="row"><h2 class="grow">${t("ui_tower.pay", { value })}</h2><${Remainder} short=${value - total} /></div>
        <div class=${classes("meter paid", total > value && "over")} style=${{ "--share": Math.min(total / value, 1) }} />
      </div>
      <div class="payers">${ownFirst.map(payer)}</div>
      ${asked.mine && html`<div class="options">${asked.options.map(choice)}</div>`}
    </section>`;
}

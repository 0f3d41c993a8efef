// The prompts that offer a reaction, a legendary action or a choice after a hit. Any other is the usual one.
import { OptionButton, Prompt as UsualPrompt } from "../table/prompt.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { html } from "../ui/html.js";
import { Badge } from "./badge.js";
import { Asides } from "./dock/asides.js";
import { Dock } from "./dock/dock.js";
import { hand } from "./hand.js";
import { useKit } from "./powers/kit.js";
import { openOrders } from "./sheet/orders.js";
import { openSheet } from "./sheet/sheet.js";
import { creatureOf, say } from "./view.js";

const SKIP = "skip";
const MOST_BUTTONS = 3; // more than fit side by side on a phone are set out a power to a row

const OrdersButton = ({ of: creature, first }) =>
  html`<${Button} class="small" data-key="orders" onClick=${() => openOrders(creature, first)}>${say("orders_short")}…<//>`;

/** An option that takes a target has a button for each. */
function Aimed({ option, asked }) {
  const target = ([id]) => html`
    <${Button} key=${id} class="r-action hostile" data-target=${id} onClick=${() => table.answer(`choose ${option.id} ${table.handle(id)}`)}>
      <${Badge} of=${creatureOf(id)} />${asked.extras.find((extra) => extra.id === id).label}
    <//>`;
  return html`
    <div class="r-aimed" role="group" aria-label=${option.label} data-option=${option.id}>
      <p><b>${option.label}</b> <small class="quiet">${option.detail}</small></p>
      <div class="r-actions">${option.takes.map(target)}</div>
    </div>`;
}

/** A power, with a button for each way of paying for it. */
function Payments({ options, about }) {
  const button = ({ id, label, detail }) => html`
    <${Button} key=${id} class="option" data-option=${id} title=${label} onClick=${() => table.answer(`choose ${id}`)}>
      ${detail ?? say("do_use")}
    <//>`;
  return html`
    <div class="r-payments" role="group" aria-label=${options[0].label}>
      <p><b>${options[0].label}</b><small class="quiet r-line">${about}</small></p>
      ${options.map(button)}
    </div>`;
}

/** Groups a power's option with those that cast it from a higher slot, whose ids end in the level. */
function byPower(options) {
  const first = ({ id }) => options.find((other) => other.id === id.replace(/-\d$/, ""))?.id ?? id;
  return [...Map.groupBy(options, first).values()];
}

function Offers({ prompt, creature }) {
  const [asked] = prompt.asked;
  const { kit } = useKit(creature.id);
  const isAimed = ({ takes }) => takes.some(([id]) => id !== creature.id); // an area round its user takes no aim
  function described(option) {
    const power = kit?.powers.find(({ id }) => id.slice(id.indexOf("/") + 1) === option.id);
    return { option, about: power && (power.figures || power.text) };
  }
  const plain = asked.options.filter((option) => !isAimed(option));
  const inRows = plain.length > MOST_BUTTONS ? plain.filter(({ id }) => id !== SKIP) : [];
  const others = asked.options.filter((option) => !inRows.includes(option));
  const lines = others.map(described).filter(({ about }) => about);
  const button = (option) =>
    html`<${OptionButton} key=${option.id} option=${option} line="choose ${option.id}" isDefault=${option.id !== SKIP && option === asked.options[0] && !prompt.default} />`;
  // The lines come late, and the dock grows upward, so they stand above the buttons that a finger is near.
  return html`
    <section class="prompt stack r-moment" data-prompt=${prompt.id}>
      <div class="prompt-heading">
        <h2><${Badge} of=${creature} /> <span role="status">${prompt.text}</span></h2>
        <${OrdersButton} of=${creature} first=${asked.options.map(({ id }) => id)} />
      </div>
      ${lines.map(({ option, about }) => html`<small key=${option.id} class="quiet r-line"><b>${option.label}</b> ${about}</small>`)}
      ${asked.options.filter(isAimed).map((option) => html`<${Aimed} key=${option.id} ...${{ option, asked }} />`)}
      ${byPower(inRows).map((options) => html`<${Payments} key=${options[0].id} options=${options} about=${described(options[0]).about} />`)}
      <div class="options">${others.filter((option) => !isAimed(option)).map(button)}</div>
    </section>`;
}

function Question({ frame }) {
  const { prompt } = frame;
  const creature = creatureOf(prompt.who[0]);
  const isMine = creature && !table.viewingAs && prompt.asked[0].mine;
  if (isMine && ["reaction", "on_hit"].includes(prompt.id)) return html`<${Offers} ...${{ prompt, creature }} />`;
  const own = !frame.awaited && creatureOf(frame.seat.character);
  const sheet = own && html`<${Button} class="small" onClick=${() => openSheet(own)}>${say("sheet")}<//>`;
  return html`<${UsualPrompt} frame=${frame} beside=${sheet} />`;
}

/** The GM can go on playing a hidden monster while a player thinks. */
export const Prompt = ({ frame }) => (hand ? html`<${Dock} />` : html`<${Asides} /><${Question} frame=${frame} />`);

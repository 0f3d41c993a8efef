// Standing orders: whether each reaction is asked about, or settled beforehand.
import { table } from "../../table/session.js";
import { openDialog } from "../../ui/dialog.js";
import { Select } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { List, Row } from "../../ui/list.js";
import { worded } from "../line_form.js";
import { Loading, useKit } from "../powers/kit.js";
import { creatureOf, say } from "../view.js";

/** With `only`, it lists the orders for those powers alone. Those in `first` go to the top. */
export function Orders({ who, only, first = [] }) {
  const { kit, refusal } = useKit(who);
  if (!kit) return html`<${Loading} refusal=${refusal} />`;
  function row({ word, name, order }) {
    // Slots are never asked about: the built-in player either may spend them or may not.
    const orders = word === "slots" ? ["auto", "never"] : ["ask", "always", "never", "auto"];
    const onChange = (next) => table.sendAnyTime(`order ${table.handle(who)} ${word} ${next}`);
    return html`
      <${Row} title=${name} note=${word === "slots" && say("order_slots_how")}>
        <${Select} aria-label=${name} options=${worded("order", orders)} value=${orders.includes(order) ? order : "auto"} onChange=${onChange} />
      <//>`;
  }
  const listed = kit.orders.filter(({ word }) => !only || only.includes(word));
  listed.sort((one, other) => first.includes(other.word) - first.includes(one.word));
  return html`
    ${!only && html`<p class="quiet">${say("orders_how")}</p>`}
    <${List} items=${listed} keyOf=${({ word }) => word}>${row}<//>`;
}

export function openOrders({ id, name }, first) {
  const draw = () => html`<${Orders} who=${id} first=${first} />`;
  openDialog(say("orders_of", { name }), draw, { lastsWhile: () => Boolean(creatureOf(id)) });
}

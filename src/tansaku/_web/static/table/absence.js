// Play over days: leaving a turn in advance, standing orders, the deadline, and what was missed.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { useDraft } from "../ui/drafts.js";
import { useFetched } from "../ui/fetching.js";
import { TextArea, TextField } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { toast } from "../ui/toast.js";
import { dateAndTime, t } from "../words.js";
import { Entry } from "./entry.js";
import { table } from "./session.js";

const AWAY_MS = 10 * 60 * 1000;
const say = (key, values) => t(`ui_absence.${key}`, values);

/** Gives seconds as `deadline` reads them. */
function typedTime(seconds) {
  if (!seconds) return "";
  return seconds % 3600 ? say("minutes", { count: seconds / 60 }) : say("hours", { count: seconds / 3600 });
}

/** `command` is `plan` or `standing`, and `lines` what the table has of it. */
function Order({ name, command, lines = [] }) {
  async function save({ text }) {
    const steps = text.split("\n").filter((line) => line.trim());
    // A plan that has begun is no longer in `lines`, and can still be withdrawn.
    if (steps.length > 0 || lines.length > 0 || command === "plan") {
      await table.sendAnyTime(`${command} ${table.handle(name)} ${steps.join("; ") || "off"}`);
    }
    toast(say("saved"));
  }
  return html`
    <${Form} class="stack" draft="${command}/${name}" initial=${{ text: lines.join("\n") }} onSubmit=${save} submit=${say(`${command}_save`)}>
      <${TextArea} name="text" rows="2" label=${say(command, { name })} placeholder=${say(`${command}_empty`)} />
    <//>`;
}

function DeadlineForm({ orders }) {
  async function save({ time, reminder }) {
    const words = time.trim() ? [time, reminder.trim() && `remind ${reminder}`] : ["off"];
    await table.sendAnyTime(`deadline ${words.join(" ")}`);
    toast(say("saved"));
  }
  const initial = { time: typedTime(orders.deadline), reminder: typedTime(orders.reminder) };
  return html`
    <${Form} draft="deadline" initial=${initial} onSubmit=${save} submit=${say("deadline_save")}>
      <${TextField} name="time" label=${say("time")} placeholder=${say("hours", { count: 24 })} />
      <${TextField} name="reminder" label=${say("reminder")} />
    <//>`;
}

function Orders() {
  const { orders, characters, seat } = table.frame;
  const deadline = orders.deadline ? say("deadline_is", { time: typedTime(orders.deadline) }) : say("no_deadline");
  const character = (name) => html`
    <${Order} key="plan/${name}" name=${name} command="plan" lines=${orders.plans[name]} />
    ${orders.deadline && html`<${Order} key="standing/${name}" name=${name} command="standing" lines=${orders.standing[name]} />`}`;
  const own = characters.filter((name) => table.plays(name));
  return html`
    <div class="row"><${Button} class="small" onClick=${() => table.ask("recap", say("recap"))}>${say("recap")}<//></div>
    <h3>${say("deadline")}</h3>
    <p class="quiet">${deadline} ${orders.due && say("due", { time: dateAndTime(orders.due) })}</p>
    ${seat.leads && html`<${DeadlineForm} orders=${orders} />`}
    ${own.length > 0 && html`<h3>${say("plans")}</h3><p class="quiet">${say("plans_how")}</p>`}
    ${own.map(character)}`;
}

export const openOrders = () => openDialog(t("ui.over_days"), () => html`<${Orders} />`);

/** Offers what was missed to someone who opens the page after a while, and says when their own turn runs out. */
export function AbsenceNotice({ frame }) {
  const { value: missed = [] } = useFetched(() => api("table/recap"));
  const [isRead, setRead] = useDraft("recap", false, missed.at(-1)?.time ?? null);
  const [openedAt] = useState(Date.now);
  function show() {
    setRead(true);
    openDialog(
      say("recap"),
      () => html`<div class="entries">${missed.map((entry) => html`<${Entry} entry=${entry} />`)}</div>`,
    );
  }
  if (!isRead && openedAt - Date.parse(missed[0]?.time) > AWAY_MS) {
    return html`
      <div class="absence row">
        <span class="grow">${say("missed", { count: missed.length })}</span>
        <${Button} class="small primary" onClick=${show}>${say("read")}<//>
        <${Button} class="small ghost" aria-label=${t("ui.close")} onClick=${() => setRead(true)}>✕<//>
      </div>`;
  }
  const due = frame.awaited && frame.orders.due;
  return due ? html`<div class="absence" role="status">${say("due", { time: dateAndTime(due) })}</div>` : null;
}

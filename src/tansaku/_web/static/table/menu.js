// メニュー: this browser's settings, one's own characters, and every command.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { useFetched } from "../ui/fetching.js";
import { Checkbox } from "../ui/fields.js";
import { Problem } from "../ui/form.js";
import { html } from "../ui/html.js";
import { List, SearchedList } from "../ui/list.js";
import { Preferences } from "../ui/preferences.js";
import { language, t } from "../words.js";
import { openOrders } from "./absence.js";
import { AlertSettings } from "./attention.js";
import { beginCommand } from "./chat.js";
import { Face, PortraitButtons } from "./portraits.js";
import { table } from "./session.js";
import { openSwitches } from "./switches.js";

function OwnCharacter({ name }) {
  const delegate = (isOn) => table.sendAnyTime(`delegate ${isOn ? "" : "off"} ${table.handle(name)}`);
  return html`
    <li class="row" data-character=${name}>
      <${Face} name=${name} />
      <b class="grow">${name}</b>
      <${Checkbox} label=${t("ui.delegate")} value=${table.frame.delegated.includes(name)} onChange=${delegate} />
      <${PortraitButtons} name=${name} />
    </li>`;
}

function Commands({ onPick }) {
  const { value: commands, problem } = useFetched(() => api("table/commands"));
  if (!commands) return html`<${Problem}>${problem}<//>`;
  const command = ({ name, alias, help, usage, gm_only: gmOnly }) => html`
    <li>
      <${Button} class="command" onClick=${() => onPick(language === "ja" ? alias : name)}>
        <span>${help} ${gmOnly && html`<span class="chip">GM</span>`}</span>
        <small class="quiet">/${usage}</small>
      <//>
    </li>`;
  const textOf = ({ name, usage, help }) => `${name} ${usage} ${help}`;
  return html`<${SearchedList} class="commands" items=${commands} keyOf=${({ name }) => name} textOf=${textOf}>${command}<//>`;
}

/** `tools` are those of the top bar's buttons that a phone has no room for. */
export function Menu({ tools, showLog, close }) {
  const own = table.frame.characters.filter((name) => table.plays(name));
  function begin(word) {
    close();
    showLog();
    beginCommand(`${word} `);
  }
  return html`
    <div class="row">
      ${tools}
      <${Button} class="small" onClick=${openSwitches}>${t("ui.switches")}<//>
      ${(own.length > 0 || table.frame.seat.leads) && html`<${Button} class="small" onClick=${openOrders}>${t("ui.over_days")}<//>`}
      <${Preferences} />
    </div>
    <h3>${t("ui.alerts")}</h3>
    <${AlertSettings} />
    ${
      own.length > 0 &&
      html`
        <h3>${t("ui.own_characters")}</h3>
        <p class="quiet">${t("ui.delegate_how")}</p>
        <${List} class="rows wrapping" items=${own} keyOf=${String}>${(name) => html`<${OwnCharacter} name=${name} />`}<//>`
    }
    <h3>${t("ui.commands")}</h3>
    <p class="quiet">${t("ui.commands_how")}</p>
    <${Commands} onPick=${begin} />`;
}

// The screen that tests a party: what to simulate, and then the results.
import { api } from "../api.js";
import { useFetched } from "../ui/fetching.js";
import { NumberField, TextField } from "../ui/fields.js";
import { Form, Problem } from "../ui/form.js";
import { classes, html } from "../ui/html.js";
import { t } from "../words.js";
import { givenOptions, OptionFields } from "./options.js";
import { Banner, Launch, Step, wordsFor } from "./parts.js";
import { chosenParty, PartyStep } from "./party_step.js";
import { isRunning, Results, useJob } from "./results.js";
import { chosenRules, RulesStep } from "./rules.js";
import { chosenVariants, VaryStep } from "./vary.js";

const say = (key, values) => t(`ui_lobby_test.${key}`, values);
const AMOUNTS = { runs: null, within: "", seed: null };
const UNTOUCHED = { own: {}, scope: {}, level: null, preset: null, switches: {}, varied: {}, ...AMOUNTS };

const testTitle = ({ reads_files, title: game }) =>
  reads_files ? say("title", { game }) : say("title_no_party", { game });

const ownOptions = (game) => game.own_options.filter(({ simulated }) => simulated);

const scopeOptions = ({ scope, scope_help }) =>
  Object.entries(scope).map(([name, [least, most]]) => ({ name, kind: "number", help: scope_help[name], least, most }));

const Amount = ({ name, ...limits }) =>
  html`<${NumberField} name=${name} label=${say(name)} placeholder=${say(`${name}_hint`)} ...${limits} />`;

function ScopeStep({ game, offered, values, change }) {
  const [own, scope] = [ownOptions(game), scopeOptions(offered)];
  if (own.length + scope.length === 0 && !offered.takes_level) return null;
  const fields = (part, options) => {
    const changePart = (changes) => change({ [part]: { ...values[part], ...changes } });
    return html`<${OptionFields} game=${game} options=${options} values=${values[part]} change=${changePart} />`;
  };
  return html`
    <${Step} title=${say("scope")} topic="simulate">
      <div class="row fields numbers">
        ${fields("own", own)}
        ${offered.takes_level && html`<${Amount} name="level" min=${1} />`}
        ${fields("scope", scope)}
      </div>
      <p class="quiet">${wordsFor(game, "test_scope")}</p>
    <//>`;
}

const AmountStep = ({ mostRuns }) => html`
  <${Step} title=${say("amount")}>
    <div class="row fields numbers">
      <${Amount} name="runs" min=${1} max=${mostRuns} />
      <${TextField} name="within" label=${say("within")} placeholder=${say("within_hint")} inputmode="decimal" maxlength=${20} />
      <${Amount} name="seed" min=${0} max=${Number.MAX_SAFE_INTEGER} />
    </div>
    <p class="quiet">${say("amount_how")}</p>
    <p class="quiet">${say("within_how")}</p>
  <//>`;

function Testing({ game, path, offered }) {
  const [job, setJob] = useJob(path, offered.job);
  const switches = game.switches.filter(({ key }) => offered.switches.includes(key));

  async function start(values) {
    const party = await chosenParty(game, { testing: true });
    if (!party) return false;
    const { level, runs, seed } = values;
    const body = {
      ...(await givenOptions(ownOptions(game), values.own)),
      ...party,
      ...chosenRules(game, values),
      ...{ level, runs, seed },
      within: values.within.trim() || null,
      scope: await givenOptions(scopeOptions(offered), values.scope),
      vary: chosenVariants(values.varied),
    };
    setJob({ ...(await api(path, { body })), isNew: true });
    return false; // the settings stay, to be changed for the next run
  }

  const steps = (values, change) => html`
    ${game.reads_files && html`<${PartyStep} game=${game} testing />`}
    <${ScopeStep} ...${{ game, offered, values, change }} />
    <${RulesStep} how=${say("switches_how")} ...${{ game, switches, values, change }} />
    <${VaryStep} varied=${values.varied} setVaried=${(varied) => change({ varied })} ...${{ game, switches, offered }} />
    <${AmountStep} mostRuns=${offered.most_runs} />
    <${Launch}>${say("start")}<//>`;
  const form = { draft: `game/${game.id}/test`, initial: UNTOUCHED, onSubmit: start };
  return html`
    <${Form} class=${classes("stack testing", isRunning(job) && "busy")} enterSubmits=${false} placesProblem ...${form}>
      ${steps}
    <//>
    <${Results} path=${path} job=${job} />`;
}

export function Simulation({ game }) {
  const path = `lobby/simulations/${game.id}`;
  const { value: offered, problem } = useFetched(() => api(path));
  return html`
    <${Banner} game=${game} title=${testTitle(game)} pitch=${wordsFor(game, "test_pitch")} />
    <div class="page stack setup">
      <${Problem}>${problem}<//>
      ${offered && html`<${Testing} ...${{ game, path, offered }} />`}
    </div>`;
}

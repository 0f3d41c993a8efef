// Forms for what one button cannot say: a stance, a narrated action, checks, saves, an added die, and a choice of edge or skill.
import { table } from "../../table/session.js";
import { Button } from "../../ui/button.js";
import { openDialog } from "../../ui/dialog.js";
import { Select, TextField } from "../../ui/fields.js";
import { html } from "../../ui/html.js";
import { shownFrame } from "../hand.js";
import { Cost, Figure, LineForm, NOT_BLANK, TermSelect, worded } from "../line_form.js";
import { creatureOf, listedMove, runs, say, termsOf, thisTurn } from "../view.js";
import { flee } from "./flight.js";
import { hasFoeAbout, listedOffers } from "./offers.js";

const ADDED_DICE = ["+1d4", "+1d6", "+1d8", "+1d10", "+1d12", "+2d6", "+1", "+2", "+5", "-1d4", "-1d6", "-1", "-2"];

const optionOf = ({ id, name }) => [table.handle(id), name];

/** A draft may name someone who has since left the list. The select is then blank, and must be chosen again. */
const Pick = ({ name, options }) => html`<${Select} label=${say(name)} name=${name} options=${options} required />`;

function Skill() {
  const options = Object.entries({ ...termsOf("skill"), ...termsOf("ability") });
  return html`<${Pick} name="skill" options=${options} />`;
}

function Lean() {
  const options = ["", "adv", "dis"].map((lean) => [lean, lean ? say(lean) : "—"]);
  return html`<${Select} label=${say("lean")} name="lean" options=${options} />`;
}

/** Gives the options for whom this seat may act. */
const ownCreatures = ({ creatures }) => creatures.filter((creature) => !creature.dead && runs(creature)).map(optionOf);

/** The party's chase has a dialog of its own. */
function Pursuit({ board, done }) {
  const fugitives = listedOffers().filter(({ kind }) => kind === "pursue");
  if (fugitives.length === 0 || board.turn.chase_skills) return null;
  const options = fugitives.map(({ target }) => optionOf(target));
  const move = ({ whom, skill }) => ["pursue", whom, skill];
  return html`
    <${LineForm} name="do_pursue" initial=${{ whom: options[0][0], skill: "survival" }} inTurn ...${{ move, done }}>
      <${Pick} name="whom" options=${options} /><${Skill} />
    <//>`;
}

function Strike({ done }) {
  const blows = listedOffers().filter(({ kind, power }) => power?.attack || kind === "attack" || kind === "capture");
  if (blows.length === 0) return null;
  const options = blows.map(({ line, name, target }) => [line, say("aimed", { action: name, target: target.name })]);
  const move = ({ blow, lean }) => (lean ? [blow, lean] : blows.find(({ line }) => line === blow));
  return html`
    <${LineForm} name="strike" initial=${{ blow: blows[0].line, lean: "" }} inTurn ...${{ move, done }}>
      <${Pick} name="blow" options=${options} /><${Lean} />
    <//>`;
}

function Stance({ board, who, done }) {
  const options = ownCreatures(board);
  const move = (values) => ["stance", values.who, values.text];
  return html`
    <${LineForm} name="set_stance" initial=${{ who, text: "" }} ...${{ move, done }}>
      <${Pick} name="who" options=${options} />
      <${TextField} label=${say("stance")} name="text" placeholder=${say("stance_example")} ...${NOT_BLANK} />
    <//>`;
}

function Deed({ board, done }) {
  if (!board.turn?.mine) return null;
  const label = say("deed", creatureOf(board.turn.who));
  const move = ({ cost, text }) => ["act", cost, text];
  return html`
    <${LineForm} name="act" initial=${{ cost: "", text: "" }} inTurn ...${{ move, done }}>
      <${Cost} />
      <${TextField} label=${label} name="text" placeholder=${say("deed_example")} ...${NOT_BLANK} />
    <//>`;
}

/** With no map, a move of a chosen length. */
function Step({ board, done }) {
  const others = board.creatures.filter(({ feet, unfound }) => feet !== null && !unfound);
  if (!board.turn?.mine || board.map || others.length === 0) return null;
  const options = others.toSorted((one, other) => one.hero - other.hero).map(optionOf);
  const manners = [
    ["move", say("quietly")],
    ["sneak", say("sneaking")],
  ];
  const initial = { how: "move", whom: options[0][0], way: "toward", feet: 5 };
  const move = ({ how, way, whom, feet }) => [how, way, whom, feet];
  return html`
    <${LineForm} name="step" inTurn ...${{ initial, move, done }}>
      <${Pick} name="how" options=${manners} />
      <${Pick} name="whom" options=${options} />
      <${Pick} name="way" options=${["toward", "away"].map((way) => [way, say(way)])} />
      <${Figure} name="feet" label="distance" min=${5} max=${999} />
    <//>`;
}

/** A check or a save. Its child chooses what is rolled. */
function Roll({ board, who, name, initial, children, done }) {
  const options = ownCreatures(board);
  const rollers = options.length > 1 ? [...options, ["all", say("whole_party")]] : options;
  const move = (values) => [name, values.who, values.skill ?? values.ability, values.dc, values.lean];
  return html`
    <${LineForm} initial=${{ who, dc: "", lean: "", ...initial }} ...${{ name, move, done }}>
      <${Pick} name="who" options=${rollers} />
      ${children}
      <${Figure} name="dc" min=${0} max=${99} optional />
      <${Lean} />
    <//>`;
}

/** A die or a number on a creature's next roll. */
function AddedDie({ board, who, done }) {
  const rolls = [["", say("any_d20")], ...worded("roll", ["attack", "save", "check", "damage"])];
  const move = (values) => ["bonus", values.who, values.die, values.roll];
  return html`
    <${LineForm} name="add_die" initial=${{ who, die: ADDED_DICE[0], roll: "" }} ...${{ move, done }}>
      <${Pick} name="who" options=${ownCreatures(board)} />
      <${Pick} name="die" options=${ADDED_DICE} />
      <${Select} label=${say("next_roll")} name="roll" options=${rolls} />
    <//>`;
}

function Swap({ board, done }) {
  const me = creatureOf(board.viewpoint);
  const tied = board.creatures.filter((one) => one.hero && one !== me && one.initiative === me.initiative);
  if (!me.hero || me.initiative === null || tied.length === 0) return null;
  const move = ({ whom }) => ["swap", table.handle(me.id), whom];
  return html`
    <${LineForm} name="swap" initial=${{ whom: table.handle(tied[0].id) }} inTurn ...${{ move, done }}>
      <${Pick} name="whom" options=${tied.map(optionOf)} />
    <//>`;
}

function Flight({ board, done }) {
  const action = listedMove("flee");
  if (!action || hasFoeAbout(board)) return null;
  const onClick = async () => (await flee(action)) && done();
  return html`<div class="row r-form"><${Button} class="small" onClick=${onClick}>${say("do_flee")}…<//></div>`;
}

/** The forms that act for whoever has the turn are put away when it passes, lest they act for the next. */
function Declarations({ isThisTurn, ...props }) {
  const inTurn = (Part) => isThisTurn && html`<${Part} ...${props} />`;
  return html`
    ${inTurn(Pursuit)}
    ${inTurn(Strike)}
    <${Stance} ...${props} />
    ${inTurn(Deed)}
    ${inTurn(Step)}
    <${Roll} name="check" initial=${{ skill: "perception" }} ...${props}><${Skill} /><//>
    <${Roll} name="save" initial=${{ ability: "dex" }} ...${props}><${TermSelect} kind="ability" name="ability" /><//>
    <${AddedDie} ...${props} />
    ${inTurn(Swap)}
    ${inTurn(Flight)}`;
}

export function openDeclarations() {
  const [who, isThisTurn] = [table.handle(shownFrame().board.viewpoint), thisTurn()];
  const draw = (close) =>
    html`<${Declarations} board=${shownFrame().board} who=${who} isThisTurn=${isThisTurn()} done=${close} />`;
  openDialog(say("declare"), draw);
}

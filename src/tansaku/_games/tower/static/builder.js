// Building one action from a move, a minor, a major and free skills, with its cost, dice and chances in view.
import { useAnswer } from "../table/answers.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { classes, html, useRef, useState } from "../ui/html.js";
import { useUpdate } from "../ui/redraw.js";
import { t } from "../words.js";
import { AimPicker, shapeOf, usualWaves, Waves } from "./aiming.js";
import { fighter } from "./fighters.js";
import { GivenFigures, givenWords } from "./given.js";
import { choicesOf, inOrder, lineOf, remember, toggled } from "./picks.js";

const SLOTS = ["move", "minor", "free", "passive", "round", "check"];

/** Gives a fighter's skills and items: the board's in its own turn, and otherwise those of its sheet. */
function useKit(who) {
  const atHand = table.frame.board.kit?.who === who ? table.frame.board.kit : null;
  const { facts } = useAnswer(atHand ? null : `sheet ${table.handle(who)}`);
  return atHand ?? facts;
}

export const Price = ({ of: { cost, uses, count } }) =>
  (cost || uses || count) && html`<small>${[cost, uses, count && `×${count}`].filter(Boolean).join(" ")}</small>`;

/** A passive skill that is only declared is used as a free one is, but has a row of its own. */
const rowOf = ({ slot, passive }) => (passive ? "passive" : slot);

function Slot({ slot, choices, picked, onToggle, details }) {
  // A skill of character making bears on no action, so it is here only when the list of skills has sent it.
  const own = choices.filter((one) => rowOf(one) === slot && (one.passive !== "making" || picked.includes(one)));
  if (own.length === 0) return null;
  const button = (choice) => {
    const state = {
      "aria-pressed": picked.includes(choice),
      disabled: choice.barred,
      title: choice.why ?? choice.text,
    };
    return html`
      <${Button} key=${choice.id} class=${classes("small pick", choice.why && "wanting")} data-pick=${choice.id} onClick=${() => onToggle(choice)} ...${state}>
        ${choice.name}<${Price} of=${choice} />
      <//>`;
  };
  return html`
    <div class="slot" role="group" aria-label=${t(`ui_turn.slot_${slot}`)}>
      <b>${t(`ui_turn.slot_${slot}`)}</b>
      <div class="row picks">${own.map(button)}</div>
      ${own.filter((choice) => picked.includes(choice)).map(details)}
    </div>`;
}

function Fate({ most, value, onChange }) {
  const button = (points) => html`
    <${Button} key=${points} class="small pick" data-fate=${points} aria-pressed=${points === value} onClick=${() => onChange(points)}>
      ${points ? `+${points}D` : t("ui_turn.no_fate")}
    <//>`;
  return html`
    <div class="slot" role="group" aria-label=${t("ui_turn.fate")}>
      <b>${t("ui_turn.fate")}</b>
      <div class="row picks">${[...Array(most + 1).keys()].map(button)}</div>
    </div>`;
}

/** Says that the picks cost too much in all. The table would name only the one at which the MP runs out. */
function shortOfMp(who, picked) {
  const { mp } = fighter(who, table.frame);
  const cost = picked.reduce((sum, choice) => sum + (choice.mp ?? 0), 0);
  const mayRestore = picked.slice(0, -1).some((choice) => choice.restores_mp);
  return cost > mp && !mayRestore ? t("ui_turn.short_of_mp", { cost, mp }) : null;
}

/** The whole cost and the dice, or what is wrong, and the button that sends it. */
function Outcome({ answer, main, shortage, onSend }) {
  const refusal = answer.refusal && (shortage ?? answer.refusal);
  const problem = refusal ?? answer.texts.find(({ tone }) => tone === "warning")?.text;
  const notes = answer.texts.filter(({ tone }) => tone === "quiet");
  const summary = answer.texts.length > 0 ? answer.facts.summary : [];
  const label =
    !main || main.slot === "major" || !table.frame.state.combat ? t("ui_turn.send") : t("ui_turn.send_first");
  return html`
    <div class="outcome" aria-busy=${!answer.isFresh}>
      <div class="grow" role="status">
        ${!main && html`<p class="quiet">${t("ui_turn.pick_something")}</p>`}
        <p class="summary">${summary.map((part) => html`<b>${part}</b>`)}</p>
        ${notes.map(({ text }) => html`<small class="quiet">${text}</small>`)}
        ${problem && answer.isFresh && html`<p class="tone-warning">${problem}</p>`}
      </div>
      <${Button} class="primary" data-key="send" disabled=${!main || !answer.isFresh || Boolean(problem)} onClick=${onSend}>${label}<//>
    </div>`;
}

/** A declared skill may be for either side. The figures that its user gives tell which. */
function intentOf(who, main, { focus }) {
  const given = givenWords(who, main);
  const heals = ["heal", "restore", "revive"].some((figure) => given.includes(figure));
  return { focus, choice: main, helps: !given.includes("damage") && (heals || main.slot !== "major") };
}

/** Gives the preview of the picks, whose targets follow from what the last preview said that they can take. */
function usePreview(who, picked, picks, fate) {
  const shown = useRef(null);
  const update = useUpdate();
  const facts = picked.length > 0 && picked.at(-1).kind !== "step" ? shown.current : null;
  const isHeld = facts && picks.shape === `${picked.at(-1).id} ${shapeOf(facts)}`;
  const waves = isHeld ? picks.waves : facts ? usualWaves(who, facts, intentOf(who, picked.at(-1), picks)) : [];
  const line = picked.length > 0 ? lineOf(who, picked, { waves, aims: picks.aims, fate }) : null;
  const answer = useAnswer(line && picked.at(-1).kind !== "step" ? `preview ${line}` : null);
  const isBehind = answer.facts !== shown.current;
  shown.current = answer.facts;
  if (isBehind) queueMicrotask(update);
  return { line, waves, facts, answer: { ...answer, isFresh: answer.isFresh && !isBehind } };
}

function Picker({ kit, start, close }) {
  const { who } = kit;
  const [picks, setPicks] = useState({ fate: 0, ...start });
  const change = (changes) => setPicks({ ...picks, ...changes });
  const choices = choicesOf(kit, table.frame);
  const picked = inOrder(picks.ids, choices);
  const main = picked.at(-1);
  const takesFate = main?.checks && kit.fate > 0;
  const points = Math.min(picks.fate, kit.fate);
  // Fate that is declared, even none, spares the question. Where it is spent unasked, none leaves it so.
  const fate = takesFate && (points > 0 || table.frame.state.rules.fate === "ask") ? points : null;
  const { line, waves, facts, answer } = usePreview(who, picked, picks, fate);

  async function send() {
    await table.send(line);
    remember(who, picked, picks.aims, waves[0]?.[0]);
    close();
  }
  const details = (choice) => {
    const aim = (id) => change({ aims: { ...picks.aims, [choice.id]: id } });
    return html`
      <div class="details" key=${choice.id}>
        ${(choice.does || choice.text) && html`<small class="quiet">${choice.does ?? choice.text}</small>`}
        ${choice.declared && html`<${GivenFigures} who=${who} skill=${choice} onChange=${() => change({})} />`}
        ${choice !== main && choice.aims && choice.slot !== "check" && html`<${AimPicker} who=${who} choice=${choice} value=${picks.aims[choice.id]} onChange=${aim} />`}
      </div>`;
  };
  const onToggle = (choice) => change({ ids: toggled(picks.ids, choice, choices) });
  const slot = (name) => html`<${Slot} key=${name} slot=${name} ...${{ choices, picked, onToggle, details }} />`;
  const aim = (next) => change({ waves: next, shape: `${main.id} ${shapeOf(facts)}`, focus: next[0][0] });
  return html`
    ${slot("major")}
    ${facts && html`<${Waves} facts=${facts} waves=${waves} choice=${main} onChange=${aim} />`}
    ${SLOTS.filter((name) => name !== "check" || main?.checks).map(slot)}
    ${takesFate && html`<${Fate} most=${kit.fate} value=${points} onChange=${(chosen) => change({ fate: chosen })} />`}
    <${Outcome} answer=${answer} main=${main} shortage=${shortOfMp(who, picked)} onSend=${send} />`;
}

function Builder({ who, ...props }) {
  const kit = useKit(who);
  return kit ? html`<${Picker} kit=${kit} ...${props} />` : html`<p class="quiet">${t("ui_turn.loading")}</p>`;
}

/** `start` holds the picks that it opens with, as `recalled` gives them. It closes when the turn has passed. */
export function openBuilder(who, start) {
  const { label } = fighter(who, table.frame);
  const turnOf = ({ prompt, state: { combat } }) => `${Boolean(prompt)} ${combat?.round} ${combat?.turn}`;
  const opened = turnOf(table.frame);
  const lastsWhile = () => turnOf(table.frame) === opened && Boolean(fighter(who, table.frame));
  const draw = (close) => html`<${Builder} who=${who} start=${start} close=${close} />`;
  openDialog(t("ui_turn.action_of", { name: label }), draw, { kind: "builder", lastsWhile });
}

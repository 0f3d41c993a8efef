// The prompt that offers skills at a moment. One tap uses a skill on its likeliest target.
import { OptionButton } from "../table/prompt.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { confirmed } from "../ui/dialog.js";
import { useDraft } from "../ui/drafts.js";
import { html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { TargetButton } from "./aiming.js";
import { Price } from "./builder.js";
import { fighter } from "./fighters.js";
import { GivenFigures, givenWords } from "./given.js";
import { SkillsButton } from "./skills.js";

const namesOf = (ids) => listed(ids.map((id) => fighter(id, table.frame).label));

async function silence(kit, skill) {
  const { stamp } = table.frame.prompt;
  const lastsWhile = () => table.frame.prompt?.stamp === stamp;
  if (!(await confirmed(t("ui_turn.silence"), t("ui_turn.silence_how", skill), { lastsWhile }))) return;
  await table.sendAnyTime(`silence ${table.handle(kit.who)} ${skill.key} ${kit.moment}`);
}

/** Each target answers at a tap. For a skill that takes several, they are ticked and the skill's button answers. */
function Aims({ skill, ways, aim, onPick, onAnswer }) {
  const takesSeveral = ways.some((way) => way.length > 1);
  const target = (id) => {
    if (!takesSeveral)
      return html`<${TargetButton} key=${id} id=${id} choice=${skill} onClick=${() => onAnswer([id])} />`;
    const way = ways.find((ids) => ids.includes(id) && ids.includes(aim[0]));
    const without = aim.filter((other) => other !== id);
    const joined = way ? [...aim, id] : ways.find((ids) => ids.includes(id));
    const next = aim.includes(id) ? (without.length > 0 ? without : aim) : joined;
    return html`<${TargetButton} key=${id} id=${id} choice=${skill} aria-pressed=${aim.includes(id)} onClick=${() => onPick(next)} />`;
  };
  const ids = [...new Set(ways.flat())];
  return (
    ids.length > 1 && html`<div class="strip" role="group" aria-label=${t("ui_turn.targets")}>${ids.map(target)}</div>`
  );
}

function Offered({ option, prompt, kit }) {
  const skill = kit.skills.find(({ key }) => key === option.id);
  const usual = option.takes.find((way) => way.includes(kit.who)) ?? option.takes[0] ?? [];
  const [aim, setAim] = useDraft(`aim/${option.id}`, usual, prompt.stamp);
  const taken = prompt.amounts.map(({ id }) => id);
  const answer = (ids) => {
    const figures = option.takes_amounts ? givenWords(kit.who, skill, taken) : [];
    return table.answer(
      ["choose", option.id, ...[kit.who, ...ids].map((id) => table.handle(id)), ...figures].join(" "),
    );
  };
  const mute = { "aria-label": t("ui_turn.silence_named", skill), onClick: () => silence(kit, skill) };
  return html`
    <div class="offered">
      <${Button} class="option" data-option=${option.id} onClick=${() => answer(aim)}>
        <span>${skill.name}${skill.aims && aim.length > 0 && ` ${t("ui_turn.on", { names: namesOf(aim) })}`} <${Price} of=${skill} /></span>
        <small class="text">${skill.does ?? skill.text}</small>
      <//>
      ${skill.own && html`<${Button} class="small ghost silence" data-key="silence" ...${mute}>${t("ui_turn.silence")}<//>`}
      <${Aims} skill=${skill} ways=${option.takes} aim=${aim} onPick=${setAim} onAnswer=${answer} />
      ${option.takes_amounts && html`<${GivenFigures} who=${kit.who} skill=${skill} taken=${taken} />`}
    </div>`;
}

/** It is for the seats that may answer, whose board has the skills on offer. */
export function Reaction({ frame }) {
  const { prompt, board, seat } = frame;
  const skip = prompt.asked[0].options.find(({ id }) => id === prompt.default);
  const offered = prompt.asked[0].options.filter((option) => option !== skip);
  const whose = seat.character === board.kit.who ? "" : t("ui_turn.asked", { name: namesOf(prompt.who) });
  return html`
    <section class="prompt stack reaction" data-prompt=${prompt.id}>
      <div class="prompt-heading">
        <h2>
          <span role="status">${whose}${prompt.text}</span>
          <small class="quiet">${t("ui_tower.means", fighter(board.kit.who, frame))}</small>
        </h2>
        <${SkillsButton} frame=${frame} />
      </div>
      ${offered.map((option) => html`<${Offered} key=${option.id} option=${option} prompt=${prompt} kit=${board.kit} />`)}
      <${OptionButton} option=${skip} line="choose ${skip.id}" isDefault />
    </section>`;
}

/** It is for the other seats. The question comes second, so that nobody takes it for their own. */
export function OthersReaction({ frame }) {
  const names = namesOf(frame.prompt.who);
  return html`
    <section class="prompt reaction" data-prompt=${frame.prompt.id}>
      <div class="prompt-heading">
        <h2 class="waiting"><span role="status">${t("ui.waiting_for", { names })}</span></h2>
        <${SkillsButton} frame=${frame} />
      </div>
      <small class="quiet">${frame.prompt.text}</small>
    </section>`;
}

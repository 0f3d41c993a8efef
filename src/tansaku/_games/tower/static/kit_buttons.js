// In the dock, the turn of one who has skills of their own. Each button opens the builder with that picked.
import { Button } from "../ui/button.js";
import { classes, html } from "../ui/html.js";
import { listed, t } from "../words.js";
import { openBuilder, Price } from "./builder.js";
import { bySlot, choicesOf, inOrder, lastMajor, recalled, toggled } from "./picks.js";

/** Gives the major action that the builder opens with: the last one, or else an own attack that has no limit. */
function usualMajor(who, choices) {
  const open = choices.filter(({ slot, barred, why }) => slot === "major" && !barred && !why);
  const isStaple = ({ own, aims, checks, declared, uses }) => own && aims === "enemy" && checks && !declared && !uses;
  return (open.find(({ id }) => id === lastMajor(who)) ?? open.find(isStaple) ?? open[0])?.id;
}

/** Opens the builder with a choice picked, and what last went with it or with the usual major action. */
export function buildWith(who, choice, choices) {
  const start = recalled(who, choice.slot === "major" ? choice.id : usualMajor(who, choices));
  openBuilder(who, { ...start, ids: start.ids.includes(choice.id) ? start.ids : toggled(start.ids, choice, choices) });
}

export function BuildButton({ frame }) {
  const { kit } = frame.board;
  const open = () => openBuilder(kit.who, recalled(kit.who, usualMajor(kit.who, choicesOf(kit, frame))));
  return html`<${Button} class="small" data-key="build" onClick=${open}>${t("ui_turn.build")}<//>`;
}

export function KitButtons({ frame, leads }) {
  const { kit } = frame.board;
  const choices = choicesOf(kit, frame);
  const usual = usualMajor(kit.who, choices);
  const marks = (choice) => ({
    "data-pick": choice.id,
    "data-power": choice.isUnentered ? null : choice.kind,
    disabled: choice.barred,
    title: choice.why ?? choice.text,
    onClick: () => buildWith(kit.who, choice, choices),
  });
  const major = (choice) => {
    const along = inOrder(recalled(kit.who, choice.id).ids, choices).filter((other) => other !== choice);
    const names = listed(along.map(({ name }) => name));
    return html`
      <${Button} key=${choice.id} class=${classes("option", choice.why && "wanting", leads && choice.id === usual && "primary")} ...${marks(choice)}>
        <span>${choice.name}</span>
        ${names && !choice.barred ? html`<small>${t("ui_turn.with", { names })}</small>` : html`<${Price} of=${choice} />`}
      <//>`;
  };
  const lesser = (choice) =>
    html`<${Button} key=${choice.id} class=${classes("small pick", choice.why && "wanting")} ...${marks(choice)}>${choice.name}<${Price} of=${choice} /><//>`;
  const isMajor = ({ slot, isUnentered }) => slot === "major" && !isUnentered;
  const isLesser = (choice) => !(isMajor(choice) || choice.passive || choice.kind === "step");
  const others = bySlot(choices.filter(isLesser));
  return html`
    <div class="majors">${choices.filter(isMajor).map(major)}</div>
    <div class="strip">${others.map(lesser)}</div>`;
}

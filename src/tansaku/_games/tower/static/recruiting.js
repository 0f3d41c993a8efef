// Making a character: a name, a portrait, two classes and first skills, in one form.
import { PICTURE_TYPES, setPortrait } from "../table/portraits.js";
import { quoted } from "../table/quoting.js";
import { table } from "../table/session.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { Select, TextField } from "../ui/fields.js";
import { FileButton } from "../ui/files.js";
import { Form } from "../ui/form.js";
import { html, useState } from "../ui/html.js";
import { t } from "../words.js";
import { DrawnFace, FACES, pictureOf } from "./faces.js";
import { LessonButton } from "./lessons.js";

const say = (key, values) => t(`ui_recruiting.${key}`, values);

function Portraits({ picture, setPicture }) {
  const face = (one, place) => html`
    <${Button} key=${place} class="drawn" aria-label=${say("face", { number: place + 1 })} aria-pressed=${one === picture} onClick=${() => setPicture(one)}>
      <${DrawnFace} face=${one} />
    <//>`;
  const own = { class: "small", accept: PICTURE_TYPES, onFiles: setPicture };
  return html`
    <div class="row faces" role="group" aria-label=${say("portrait")}>
      ${FACES.map(face)}
      <${FileButton} aria-pressed=${picture instanceof File} ...${own}>${picture.name ?? say("own_picture")}<//>
    </div>`;
}

function ClassButtons({ label, classes, value, onChange }) {
  const button = ({ id, name }) =>
    html`<${Button} key=${id} class="small" aria-pressed=${id === value} onClick=${() => onChange(id)}>${name}<//>`;
  return html`
    <h3>${label}</h3>
    <div class="row" role="group" aria-label=${label}>${classes.map(button)}</div>
    <small class="quiet">${classes.find(({ id }) => id === value)?.note}</small>`;
}

/** Gives the skills that the two classes teach, and those of them that are chosen. */
function firstSkills({ classes }, { main, support, skills }) {
  const { staple } = classes.find(({ id }) => id === main);
  const taught = [...new Set([main, support])].flatMap((own) => classes.find(({ id }) => id === own).skills);
  const offered = taught.filter(({ id }) => id !== staple?.id);
  return { staple, offered, chosen: skills.filter((key) => offered.some(({ id }) => id === key)) };
}

function FirstSkills({ town, values, change }) {
  const { staple, offered, chosen } = firstSkills(town, values);
  const toggle = (id) =>
    change({
      skills: chosen.includes(id) ? chosen.filter((key) => key !== id) : [...chosen, id].slice(-town.first_skills),
    });
  const button = (skill) =>
    html`<${LessonButton} key=${skill.id} skill=${skill} aria-pressed=${chosen.includes(skill.id)} onClick=${() => toggle(skill.id)} />`;
  return html`
    <h3>${say("skills", { count: chosen.length, most: town.first_skills })}</h3>
    ${staple && html`<small class="quiet">${say("staple", staple)}</small>`}
    <div class="lessons">${offered.map(button)}</div>`;
}

function Recruiting({ close }) {
  const { board, characters, state } = table.frame;
  const { town } = board;
  const [picture, setPicture] = useState(FACES[0]);
  const mains = town.classes.filter(({ is_main }) => is_main);
  const initial = {
    name: "",
    main: mains[0].id,
    support: mains[0].id,
    skills: [],
    voice: town.voices[0]?.[0] ?? "",
    instead: null,
  };
  const places = [...characters.map((name) => [name, say("instead_of", { name })]), ["", say("beside")]];

  /** Unless another is chosen, it takes the place of whoever has its main class. */
  function placeOf({ main, instead }) {
    const { name } = mains.find(({ id }) => id === main);
    return (
      instead ?? (state.highest_floor > 0 ? "" : (board.heroes.find(({ classes }) => classes[0] === name)?.id ?? ""))
    );
  }
  async function create(values) {
    const [name, instead] = [values.name.trim().replace(/\s+/g, " "), placeOf(values)];
    const words = ["create", quoted(name), values.main, values.support, ...firstSkills(town, values).chosen];
    if (values.voice) words.push("voice", values.voice);
    if (instead) words.push("replacing", table.handle(instead));
    await table.sendAnyTime(words.join(" "));
    close();
    await setPortrait(name, picture instanceof File ? picture : await pictureOf(picture));
  }
  const fields = (values, change) => html`
    <${TextField} name="name" label=${say("name")} maxlength="60" required />
    <${Portraits} picture=${picture} setPicture=${setPicture} />
    <${ClassButtons} label=${say("main")} classes=${mains} value=${values.main} onChange=${(main) => change({ main })} />
    <${ClassButtons} label=${say("support")} classes=${town.classes} value=${values.support} onChange=${(support) => change({ support })} />
    <${FirstSkills} ...${{ town, values, change }} />
    <div class="row fields">
      ${town.voices.length > 0 && html`<${Select} name="voice" label=${say("voice")} options=${[...town.voices, ["", say("silent")]]} />`}
      <${Select} label=${say("place")} options=${places} value=${placeOf(values)} onChange=${(instead) => change({ instead })} />
    </div>`;
  const sending = { submit: say("create"), submitClass: "primary", enterSubmits: false, onSubmit: create };
  return html`<${Form} draft="recruit" class="stack" initial=${initial} ...${sending}>${fields}<//>`;
}

export function RecruitButton({ frame: { board, seat } }) {
  if (!seat.leads || table.viewingAs || !board.town?.classes.some(({ is_main }) => is_main)) return null;
  const lastsWhile = () => table.frame.board.town?.classes.length > 0;
  const open = () => openDialog(say("title"), (close) => html`<${Recruiting} close=${close} />`, { lastsWhile });
  return html`<${Button} onClick=${open}>${say("title")}<//>`;
}

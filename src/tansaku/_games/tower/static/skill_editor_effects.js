// A skill's effects as a list to add to, change and remove from. The server says which fields each kind has.
import { Button } from "../ui/button.js";
import { Checkbox, NumberField, Select, TextField } from "../ui/fields.js";
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { say } from "./skill_editor_lines.js";

function Several({ field: { label, choices, if_empty }, value, onChange }) {
  const chosen = value ?? [];
  const names = new Map(choices);
  const options = [["", chosen.length === 0 && if_empty ? if_empty : say("choose")]];
  const chip = (word) => {
    const without = () => onChange(chosen.filter((one) => one !== word));
    const about = say("take_out", { name: names.get(word) });
    return html`<${Button} key=${word} class="small" aria-label=${about} onClick=${without}>${names.get(word)} ✕<//>`;
  };
  options.push(...choices.filter(([word]) => !chosen.includes(word)));
  return html`
    <div class="row fields wide">
      <${Select} label=${label} options=${options} value="" onChange=${(word) => word && onChange([...chosen, word])} />
      ${chosen.map(chip)}
    </div>`;
}

function Field({ field, ...control }) {
  const { label, shape, choices, if_empty } = field;
  if (shape === "choices") return html`<${Several} field=${field} ...${control} />`;
  if (shape === "switch") return html`<${Checkbox} label=${label} ...${control} />`;
  if (shape === "choice") {
    const options = if_empty ? [[null, if_empty], ...choices] : choices;
    return html`<${Select} label=${label} options=${options} ...${control} />`;
  }
  if (shape === "number") return html`<${NumberField} label=${label} min=${0} ...${control} />`;
  return html`<${TextField} label=${label} placeholder=${if_empty ?? "2D+SL×3"} ...${control} />`;
}

function blankEffect({ id, fields }) {
  const first = (field) => (field.required && field.shape === "choice" ? field.choices[0][0] : field.default);
  return { kind: id, values: Object.fromEntries(fields.map((field) => [field.name, first(field)])) };
}

export function Effects({ effects, onChange, offers: { kinds, most_effects } }) {
  const kindOf = (id) => kinds.find((kind) => kind.id === id);
  function card(place) {
    const { kind, values, title } = effects[place];
    const { label = title, fields = [] } = kindOf(kind) ?? {};
    const setting = (name) => (value) =>
      onChange(effects.with(place, { ...effects[place], values: { ...values, [name]: value } }));
    const input = (field) =>
      html`<${Field} key=${field.name} field=${field} value=${values[field.name]} onChange=${setting(field.name)} />`;
    const remove = () => onChange(effects.toSpliced(place, 1));
    return html`
      <li data-effect=${kind}>
        <div class="row">
          <b class="grow">${label}</b>
          <${Button} class="small ghost" onClick=${remove}>${say("remove_effect")}<//>
        </div>
        <div class="skill-fields">${fields.map(input)}</div>
      </li>`;
  }
  const adding = {
    "aria-label": say("add_effect"),
    options: [["", `${say("add_effect")}…`], ...kinds.map(({ id, label }) => [id, label])],
    onChange: (id) => id && onChange([...effects, blankEffect(kindOf(id))]),
  };
  const keyOf = (place) => `${place}/${effects[place].kind}`;
  return html`
    <${List} class="skill-effects" items=${[...effects.keys()]} keyOf=${keyOf} empty=${say("no_effects")}>${card}<//>
    ${effects.length < most_effects && html`<div><${Select} value="" ...${adding} /></div>`}`;
}

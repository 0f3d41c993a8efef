// A form's controls. Each takes either the `name` of one of its form's values, or its own `value` and `onChange`.
// `label` stands above the control, and `hint` under it. Other props go to the control itself.
import { t } from "../words.js";
import { FormContext, numberIn } from "./form.js";
import { classes, html, useContext, useLayoutEffect, useRef, useState } from "./html.js";

/** Gives `[value, set]`. While an `onChange` asks the server, the control shows what was chosen. */
function useValue({ name, value, onChange }) {
  const form = useContext(FormContext);
  const [pending, setPending] = useState(null);
  if (!onChange) return [form.values[name], (next) => form.change({ [name]: next })];

  async function set(next) {
    const work = onChange(next);
    if (!(work instanceof Promise)) return;
    const mine = { next };
    setPending(mine);
    await work.finally(() => setPending((latest) => (latest === mine ? null : latest)));
  }
  return [pending ? pending.next : value, set];
}

const forControl = ({ label, hint, value, onChange, options, children, ...props }) => props;

function Labelled({ label, hint, children }) {
  if (!label) return children;
  return html`<label class="field">${label}${children}${hint && html`<small>${hint}</small>`}</label>`;
}

export function TextField(props) {
  const [value, set] = useValue(props);
  return html`
    <${Labelled} ...${props}>
      <input autocomplete="off" value=${value ?? ""} onInput=${({ target }) => set(target.value)} ...${forControl(props)} />
    <//>`;
}

export function TextArea(props) {
  const [value, set] = useValue(props);
  return html`
    <${Labelled} ...${props}>
      <textarea value=${value ?? ""} onInput=${({ target }) => set(target.value)} ...${forControl(props)} />
    <//>`;
}

function numberProblem(number, min, max, decimals) {
  if (number === null) return "";
  if (Number.isNaN(number) || !(decimals || Number.isInteger(number))) return t("ui.not_a_number");
  if (min != null && number < min) return t("ui.too_small", { min });
  return max != null && number > max ? t("ui.too_great", { max }) : "";
}

/**
 * A whole number, or with `decimals` any. Its form is sent the number, or null; `onChange` gets the text as typed.
 * It is a text box, since the browser's own number box drops what an IME types.
 */
export function NumberField({ min, max, decimals, ...props }) {
  const [value, set] = useValue(props);
  const box = useRef();
  useLayoutEffect(() => box.current.setCustomValidity(numberProblem(numberIn(value), min, max, decimals)));
  // A phone's number pad has no minus sign.
  const keyboard = min >= 0 ? (decimals ? "decimal" : "numeric") : undefined;
  return html`
    <${Labelled} ...${props}>
      <input
        data-number
        ref=${box}
        inputmode=${keyboard}
        autocomplete="off"
        value=${value ?? ""}
        onInput=${({ target }) => set(target.value)}
        ...${forControl(props)}
      />
    <//>`;
}

/** `options` are values, or [value, label] pairs. A value keeps its type. */
export function Select(props) {
  const [value, set] = useValue(props);
  const pairs = props.options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const chosen = ({ target }) => set(pairs[target.selectedIndex][0]);
  return html`
    <${Labelled} ...${props}>
      <select value=${String(value ?? "")} onChange=${chosen} ...${forControl(props)}>
        ${pairs.map(([own, label]) => html`<option key=${own} value=${String(own ?? "")}>${label}</option>`)}
      </select>
    <//>`;
}

export function Checkbox({ class: kind, ...props }) {
  const [value, set] = useValue(props);
  return html`
    <label class=${classes("row check", kind)}>
      <input type="checkbox" checked=${Boolean(value)} onChange=${({ target }) => set(target.checked)} ...${forControl(props)} />
      ${props.label}
    </label>`;
}

/** Radio buttons as cards. Each of `options` is [value, title, explanation]. It always needs a `name`. */
export function Choices(props) {
  const [value, set] = useValue(props);
  const card = ([own, title, how]) => html`
    <label class="choice" key=${own}>
      <input type="radio" name=${props.name} value=${own} checked=${own === value} onChange=${() => set(own)} />
      <span><strong>${title}</strong>${how && html`<small>${how}</small>`}</span>
    </label>`;
  return html`<div class="choices" role="radiogroup" aria-label=${props.label}>${props.options.map(card)}</div>`;
}

/** One of a game's switches, as the server describes it: its name, its sentence, and its named values or a number. */
export function SwitchField({ setting: { name, help, choices, unit }, ...props }) {
  const control =
    choices.length > 0
      ? html`<${Select} options=${choices.map((choice) => [choice.value, choice.name])} ...${props} />`
      : html`<span class="row"><${NumberField} min=${0} required ...${props} />${unit}</span>`;
  return html`<label class="switch"><span><b>${name}</b><small class="quiet">${help}</small></span>${control}</label>`;
}

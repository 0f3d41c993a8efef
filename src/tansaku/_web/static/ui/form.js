// The one form. It keeps what is typed as a draft, is sent once, and shows a refusal beside what caused it.
import { Refused } from "../api.js";
import { t } from "../words.js";
import { busyMarks, useAction } from "./button.js";
import { readDraft, useDraft } from "./drafts.js";
import { createContext, html, useContext, useLayoutEffect, useRef, useState } from "./html.js";

export const FormContext = createContext(null);

/** Reads a number as people type it, full-width digits and thousands included. Blank is null, and nonsense NaN. */
export function numberIn(typed) {
  const text = String(typed ?? "")
    .normalize("NFKC")
    .replace(/[\s,]/g, "")
    .replace(/^[−ー]/, "-");
  if (text === "") return null;
  return /^[+-]?\d+(\.\d+)?$/.test(text) ? Number(text) : Number.NaN;
}

export function Problem({ children }) {
  const line = useRef();
  useLayoutEffect(() => void line.current?.scrollIntoView({ block: "nearest" }), [children]);
  return children ? html`<p class="problem" role="alert" ref=${line}>${children}</p>` : null;
}

/** The button that sends its form. `submit` on the form adds one; use this to place it yourself. */
export function Submit({ children, ...props }) {
  return html`<button ...${busyMarks(useContext(FormContext).busy)} ...${props}>${children}</button>`;
}

/** Where its form's refusal is shown, for a form with `placesProblem`. */
export const FormProblem = () => html`<${Problem}>${useContext(FormContext).problem}<//>`;

/**
 * Gives `waitFor(promise)`, for work that will fill in the form around the caller, such as reading a file.
 * A form that is sent meanwhile goes once that is done, and not at all if it fails.
 */
export const useWaitFor = () => useContext(FormContext)?.waitFor ?? ((work) => work);

function withNumbersRead(values, form) {
  const numbers = [...form.querySelectorAll("[data-number][name]")].map(({ name, value }) => [name, numberIn(value)]);
  return { ...values, ...Object.fromEntries(numbers.filter(([name]) => name in values)) };
}

function ignoreEnter(event) {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
}

/**
 * - `draft` is the key that its changed values are kept under, and `about` is as for `useDraft`.
 * - `initial` holds every field's value by name. Those that were not changed follow it as it changes.
 * - `onSubmit(values)` may throw a Refused. If it does not, and does not return false, the draft is forgotten
 *   but for the names in `keep`.
 * - `submit` is the label of its button. With `enterSubmits=${false}`, only that button sends it.
 * - Its children may be one function of `(values, change)`, for fields that depend on others.
 */
export function Form(props) {
  const { draft, about, initial = {}, keep = [], onSubmit, submit, submitClass, children } = props;
  const [changed, setChanged] = useDraft(draft, {}, about);
  const [problem, setProblem] = useState(null);
  const values = { ...initial, ...changed };
  const change = (changes) => setChanged((before) => ({ ...before, ...changes }));

  const underWay = useRef(new Set()).current;
  async function waitFor(work) {
    underWay.add(work);
    try {
      return await work;
    } finally {
      underWay.delete(work);
    }
  }

  const [send, busy] = useAction(async (form) => {
    setProblem(null);
    while (underWay.size > 0) {
      const outcomes = await Promise.allSettled(underWay);
      if (outcomes.some(({ status }) => status === "rejected")) return setProblem(t("ui.not_sent"));
    }
    const sent = readDraft(draft, about);
    try {
      if ((await onSubmit(withNumbersRead({ ...initial, ...sent }, form))) === false) return;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return setProblem(error.message);
    }
    // What was typed while it was on its way is the next draft.
    if (!sent || readDraft(draft, about) !== sent) return;
    const kept = Object.entries(sent).filter(([name]) => keep.includes(name));
    setChanged(kept.length > 0 ? Object.fromEntries(kept) : undefined);
  });

  function submitted(event) {
    event.preventDefault();
    return send(event.currentTarget);
  }

  return html`
    <form
      class=${props.class ?? "row fields"}
      data-form=${draft}
      onSubmit=${submitted}
      onKeyDown=${props.enterSubmits === false ? ignoreEnter : undefined}
    >
      <${FormContext.Provider} value=${{ values, change, busy, problem, waitFor }}>
        ${typeof children === "function" ? children(values, change) : children}
        ${submit && html`<${Submit} class=${submitClass}>${submit}<//>`}
        ${!props.placesProblem && html`<${FormProblem} />`}
      <//>
    </form>`;
}

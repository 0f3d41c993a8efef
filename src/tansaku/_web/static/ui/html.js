// Preact and htm, as every component imports them. A value in a template is only ever text or an attribute.
import htm from "../vendor/htm.js";
import { Component, h } from "../vendor/preact.js";

export * from "../vendor/hooks.js";
export { createContext, Fragment } from "../vendor/preact.js";

export const html = htm.bind(h);

/** Joins the class names that are not false: `classes("card", isDown && "down")`. */
export const classes = (...names) => names.flat().filter(Boolean).join(" ");

/** Wraps a component so that it is drawn again only when one of its props is another value. */
export function memo(Inner) {
  return class extends Component {
    shouldComponentUpdate(next) {
      return Object.keys({ ...this.props, ...next }).some((name) => next[name] !== this.props[name]);
    }

    render(props) {
      return h(Inner, props);
    }
  };
}

// Links that open in another tab, so that the table stays where it is.
import { language, t } from "../words.js";
import { html } from "./html.js";

export const Outside = ({ children, ...props }) =>
  html`<a target="_blank" rel="noreferrer" ...${props}>${children}</a>`;

const manualPage = (topic) => `../manual/${topic}${language === "ja" ? ".ja" : ""}.md`;

export const ManualButton = () =>
  html`<${Outside} class="button small" href=${manualPage("README")}>${t("ui.manual")}<//>`;

/** Leads to one topic of the manual, from where a reader would want it. */
export const HelpLink = ({ topic }) =>
  html`<${Outside} class="help" href=${manualPage(topic)}>${t("ui.manual_topic")}<//>`;

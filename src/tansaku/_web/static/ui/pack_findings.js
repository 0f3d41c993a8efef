// What the server found in some packs, for a new table or a running one.
import { t } from "../words.js";
import { html } from "./html.js";
import { Sentences, Warnings } from "./sentences.js";

const say = (key, values) => t(`ui_lobby_packs.${key}`, values);

export const PACK_FILES = ".toml,.txt,.csv,.tsv,.xlsx,.json";
export const MOST_PACKS = 20;
export const MOST_MEGABYTES = 16;

export function Findings({ found: { changes, warnings, mistakes } }) {
  const mend = html`<strong>${say("mend")}</strong><${Sentences} of=${mistakes} tabindex="0" />`;
  return html`
    ${mistakes.length > 0 && html`<div class="pack-mistakes" role="alert">${mend}</div>`}
    <div role="status"><${Sentences} of=${changes} class="pack-changes" tabindex="0" /></div>
    <${Warnings} title=${say("warnings", { count: warnings.length })} of=${warnings} open />`;
}

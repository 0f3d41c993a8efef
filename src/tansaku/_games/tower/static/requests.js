// The tavern's requests, as cards.
import { html } from "../ui/html.js";
import { List } from "../ui/list.js";
import { t } from "../words.js";

/** Its child is a function from a request to its card's controls. */
export function Requests({ requests, children: controls }) {
  const card = (request) => {
    const standing = request.finished ? t("ui_tower.finished") : request.progress?.join("/");
    return html`
      <li class="request card stack">
        <div class="row">
          <h3 class="grow">${request.name}</h3>
          ${standing && html`<span class="chip tone-good">${standing}</span>`}
        </div>
        <b>${request.goal}</b>
        ${!request.progress && html`<small class="quiet">${request.text}</small>`}
        <div class="row"><span class="grow reward">${t("ui_tower.reward", request)}</span>${controls(request)}</div>
      </li>`;
  };
  return html`<${List} class="requests" items=${requests} keyOf=${({ words, number }) => words ?? number}>${card}<//>`;
}

export const StoryRequest = ({ request }) =>
  request &&
  html`
    <section class="story-request card">
      <b><span class="chip">${t("ui_tower.story")}</span> ${t("ui_tower.story_request", request)}</b>
      <small class="passage">${request.text}</small>
    </section>`;

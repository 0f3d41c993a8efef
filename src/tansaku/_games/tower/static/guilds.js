// Guilds in the lobby: a guild's card, and the field that names one for a new table.
import { field, h } from "../dom.js";
import { saveFetched } from "../fetched.js";
import { attempt, crest } from "../lobby/parts.js";
import { t } from "../words.js";

const say = (key, values) => t(`ui_lobby_guilds.${key}`, values);
const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

export function guildCard(guild) {
  const figure = (key, value) => h("div", null, h("dt", null, say(key)), h("dd", null, value));
  const member = (one) => h("li", null, crest(one.name), one.name, h("small", { class: "quiet" }, t("ui_lobby.level", one)));
  const action = say("play");
  const href = `#new/tower?${new URLSearchParams({ guild: guild.name })}`;
  const exporting = say("export");
  const save = attempt(() => saveFetched("lobby/guilds/file", { name: guild.name }));
  return h(
    "article",
    { class: "card stack guild" },
    h("h3", null, guild.name),
    h("p", { class: guild.out_at ? "tone-warning" : "tone-good" }, guild.out_at ? say("out", { table: guild.out_at }) : say("home")),
    h("dl", null, figure("highest", guild.highest_floor || "—"), figure("purse", say("gold", guild)), figure("trips", guild.trips)),
    h("ul", { class: "faces" }, guild.members.map(member)),
    h("a", { class: "button", href, "aria-label": t("ui_lobby.of", { name: guild.name, action }) }, action),
    h("div", { class: "row tools" }, h("button", { class: "small ghost", "aria-label": t("ui_lobby.of", { name: guild.name, action: exporting }), onclick: save }, exporting)),
  );
}

const lastParty = ({ name, members }) => ({ label: say("party"), note: say("party_goes", { guild: name }), members: members.filter((one) => one.in_last_party) });

/** A guild that is in town puts its last party in place of the sample. */
export function guildPicker(lobby, party) {
  const input = h("input", { list: "guild-names", maxlength: 40, placeholder: say("name_hint"), oninput: follow });
  const [names, note] = [h("datalist", { id: "guild-names" }), h("p", { role: "status" })];

  function follow() {
    const known = lobby.guilds.find((one) => folded(one.name) === folded(input.value));
    note.className = known?.out_at ? "tone-warning" : "quiet";
    note.textContent = known?.out_at ? say("out_how", { table: known.out_at }) : say("name_how");
    party.useSaved(known && !known.out_at ? lastParty(known) : null);
  }

  return {
    field: field(say("name"), input),
    below: [names, note],
    open(name) {
      names.replaceChildren(...lobby.guilds.map((one) => h("option", { value: one.name })));
      input.value = name ?? input.value;
      follow();
    },
    chosen: () => input.value.trim() || null,
  };
}

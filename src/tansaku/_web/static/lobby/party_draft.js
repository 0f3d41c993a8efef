// A party that is being put together. Every change goes through the server's sheet reader before it is kept.
import { newId, Refused } from "../api.js";
import { forgetDrafts, readDraft, writeDraft } from "../ui/drafts.js";
import { asUpload, requireWithin } from "../ui/files.js";
import { keepFile, keptFile } from "../ui/kept_files.js";
import { redraw } from "../ui/redraw.js";
import { language, t } from "../words.js";

const MOST_FILES = 12;
const MOST_MEGABYTES = 20;
const NOBODY = { kind: "cells", headings: [], characters: [] };

const kept = async (file) => ({ ...(await keepFile(file)), address: file.address });
const uploaded = async (ticket) => ({
  ...(await asUpload(await keptFile(ticket), ticket.name, MOST_MEGABYTES)),
  address: ticket.address,
});
const cellsOf = ({ fields }, characters) => ({ kind: "cells", headings: fields.map((one) => one.heading), characters });
const cellOf = ({ fields }, [row], role) => row[fields.findIndex((one) => one.role === role)];
const namesIn = (preview) => preview.characters.map((rows) => cellOf(preview, rows, "name"));

/**
 * Its draft holds `cells`, or the ticket of one `file` that nobody has edited, or else neither: the party that it
 * started from. `ids` follow the characters through changes, and `imported` says what each file brought.
 */
export class PartyDraft {
  /** The server's reading of the draft, once it has come. */
  preview = null;
  #read;
  #startsEmpty = false;
  #queue = Promise.resolve();

  /** `read(sheet)` gives the server's preview, and `read(null)` that of the party to start from. */
  constructor(key, read) {
    this.key = key;
    this.#read = read;
  }

  get #draft() {
    return readDraft(this.key) ?? {};
  }

  get isUntouched() {
    return !this.#draft.cells && !this.#draft.file;
  }

  get isEdited() {
    return this.#draft.cells?.characters.length > 0;
  }

  get imported() {
    return this.#draft.imported ?? [];
  }

  /** Gives each character's `id`, its `rows` of cells, and the `member` that its card shows. */
  get characters() {
    const { characters = [], members = [] } = this.preview ?? {};
    return characters.map((rows, place) => {
      const written = (role) => cellOf(this.preview, rows, role);
      const unread = { name: written("name") || t("ui_lobby_party.unnamed"), level: written("level") || "?" };
      const member = members.length === characters.length ? members[place] : unread;
      return { id: this.#draft.ids?.[place] ?? `${place}`, rows, member };
    });
  }

  /** Gives the key of the draft of a character's form. With no id it is a new character's. */
  formKey(id) {
    return id ? `${this.key}/edit/${id}` : `${this.key}/new`;
  }

  /** Gives what to send for this party, or null if it is untouched. Changes under way are waited for. */
  sheet() {
    return this.#inTurn(() => this.#sheetOf(this.#draft));
  }

  /** Reads the draft again. With `startsEmpty`, an untouched party has nobody in it. */
  load(startsEmpty) {
    return this.#inTurn(async () => {
      this.#startsEmpty = startsEmpty;
      const imported = await Promise.all(this.imported.map((one) => this.#inThisLanguage(one)));
      this.#keep({ ...this.#draft, imported }, await this.#previewOf(this.#draft));
    });
  }

  /** Goes back to the party that it started from, or with `empty` to nobody. */
  restart({ empty = false } = {}) {
    return this.#inTurn(async () => {
      const draft = empty ? { cells: NOBODY } : {};
      this.#replace(draft, await this.#previewOf(draft));
    });
  }

  /** Adds the characters of files, which may have an `address`. With `replacesStart`, an untouched party makes way for them. */
  add(files, { replacesStart }) {
    return this.#inTurn(async () => {
      if (files.length > MOST_FILES) throw new Refused(t("ui_lobby_party.too_many", { most: MOST_FILES }));
      for (const file of files) requireWithin(MOST_MEGABYTES, file);
      const tickets = await Promise.all(files.map(kept));
      const staying = replacesStart && this.isUntouched ? [] : this.characters;
      const added = await Promise.all(tickets.map(uploaded));
      const party = staying.length > 0 ? cellsOf(this.preview, this.preview.characters) : NOBODY;
      // A file on its own is sent as it is, so that messages name its own rows.
      const isAlone = party === NOBODY && added.length === 1;
      const preview = await this.#read(isAlone ? added[0] : { ...party, added });
      const fresh = preview.imported.map((one, place) => ({ ...one, ticket: tickets[place], language }));
      const source = isAlone ? { file: tickets[0] } : { cells: cellsOf(preview, preview.characters) };
      if (party === NOBODY) return this.#replace({ ...source, imported: fresh }, preview);

      const replaced = fresh.flatMap(({ names }) => names);
      const older = this.imported.map((one) => ({
        ...one,
        names: one.names.filter((name) => !replaced.includes(name)),
      }));
      const ids = preview.characters.map((_, place) => staying[place]?.id ?? newId());
      this.#keep({ ...source, ids, imported: [...older, ...fresh] }, preview);
    });
  }

  /** Changes a character, or with no id adds one. `rowsFor(fields)` gives its cells. A fault in them is refused. */
  save(id, rowsFor) {
    return this.#inTurn(async () => {
      const before = this.preview;
      const ids = this.characters.map((one) => one.id);
      const place = ids.includes(id) ? ids.indexOf(id) : ids.length;
      const rows = rowsFor(before.fields);
      const cells = cellsOf(before, before.characters.toSpliced(place, 1, rows));
      const preview = await this.#read(cells);
      // In a party that was already faulty, only this character's own faults count.
      const { problem } = preview.problem && before.problem ? await this.#read(cellsOf(before, [rows])) : preview;
      if (problem) throw new Refused(problem);

      const renamed = (name) => (name === namesIn(before)[place] ? namesIn(preview)[place] : name);
      const imported = this.imported.map((one) => ({ ...one, names: one.names.map(renamed) }));
      this.#keep({ cells, ids: ids.toSpliced(place, 1, id ?? newId()), imported }, preview);
    });
  }

  remove(id) {
    return this.#inTurn(async () => {
      const others = this.characters.filter((one) => one.id !== id);
      const rows = others.map((one) => one.rows);
      const cells = cellsOf(this.preview, rows);
      this.#keep({ cells, ids: others.map((one) => one.id), imported: this.imported }, await this.#read(cells));
      writeDraft(this.formKey(id), undefined);
    });
  }

  forget() {
    forgetDrafts(this.key);
  }

  /** Changes wait their turn, so that a second paste adds to the first. */
  #inTurn(change) {
    const turn = this.#queue.then(change);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #sheetOf({ file, cells }) {
    return file ? uploaded(file) : (cells ?? null);
  }

  async #previewOf(draft) {
    return this.#read((await this.#sheetOf(draft)) ?? (this.#startsEmpty ? NOBODY : null));
  }

  async #inThisLanguage(note) {
    if (note.language === language) return note;
    const file = await uploaded(note.ticket).catch(() => null);
    if (!file) return note;
    const [{ format, warnings }] = (await this.#read(file)).imported;
    return { ...note, format, warnings, language };
  }

  #replace(draft, preview) {
    forgetDrafts(`${this.key}/edit/`);
    this.#keep(draft, preview);
  }

  /** A file's note stays for as long as one of its characters does. */
  #keep({ imported = [], ...draft }, preview) {
    const present = namesIn(preview);
    const notes = imported.map((one) => ({ ...one, names: one.names.filter((name) => present.includes(name)) }));
    this.preview = preview;
    writeDraft(this.key, { ...draft, imported: notes.filter(({ names }) => names.length > 0) });
    redraw();
  }
}

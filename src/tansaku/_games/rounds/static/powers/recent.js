// The spells that this tab has cast last, which keep a button in the dock.
import { readDraft, writeDraft } from "../../ui/drafts.js";

const KEPT = 6;

export const recentSpells = (who) => readDraft(`recent/${who}`) ?? [];

export const rememberSpell = (who, id) =>
  writeDraft(`recent/${who}`, [...new Set([id, ...recentSpells(who)])].slice(0, KEPT));

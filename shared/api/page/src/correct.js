// An editor's corrections of an entry.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reloadAnswers } from "./answers.js";
import { asApiError, entryPath, request } from "./api.js";
import { addDays, shortDay } from "./days.js";
import { titleOf, typeName } from "./labels.js";
import { closeEntry } from "./navigation.js";
import { announce } from "./toast.js";
import { TokenForm } from "./token.js";

const STATUSES = [["scheduled", "Scheduled"], ["cancelled", "Cancelled"], ["postponed", "Postponed"], ["rescheduled", "Moved"]];

/** @param {Entry} entry @param {object} edit */
const send = (entry, edit) => request(entryPath(entry.id), {}, { method: "PATCH", body: edit }).finally(reloadAnswers);

/** @param {Entry} entry */
export const undoCorrections = (entry) => send(entry, { undo: true }).then(
  () => announce(`The corrections of “${titleOf(entry)}” are undone.`),
  (error) => announce(`Nothing was undone. ${asApiError(error).message}`));

/** The row of an entry's actions, which starts with the children. @param {{entry: Detail, types: EventType[], canEdit: boolean, children?: Child}} props */
export function Corrections({ entry, types, canEdit, children }) {
  const [open, setOpen] = useState(false);
  const [outcome, setOutcome] = useState({ text: "", failed: false });
  const opener = useRef(/** @type {HTMLButtonElement | null} */ (null));

  /** @param {Record<string, unknown>} edit @param {string} done */
  async function correct(edit, done) {
    try {
      await send(entry, { ...edit, revision: entry.revision });
    } catch (error) {
      const { status, message } = asApiError(error);
      const text = status === 409 ? "The entry changed meanwhile, so nothing was saved. Check it above, and try again." : `Nothing was saved. ${message}`;
      return setOutcome({ text, failed: true });
    }
    if (edit.hide || edit.merge_into) {
      closeEntry();
      return announce(`“${titleOf(entry)}” is ${done}.`, () => undoCorrections(entry));
    }
    setOpen(false);
    setOutcome({ text: done, failed: false });
    opener.current?.focus();
  }

  return h("div", { class: "actions" },
    h("p", { class: "group" }, children,
      h("button", { class: "button", ref: opener, "aria-expanded": open, onClick: () => setOpen(!open) }, "Correct…"),
      canEdit && entry.edited && h("button", { class: "button", onClick: () => correct({ undo: true }, "The corrections are undone.") }, "Undo corrections")),
    open && (canEdit ? h(CorrectionForm, { entry, types, correct }) : [h("p", { class: "quiet" }, "Corrections take the calendar's write token."), h(TokenForm, { writing: true })]),
    h("p", { class: outcome.failed ? "problem" : "quiet", role: "status" }, outcome.text));
}

/** @param {{entry: Detail, types: EventType[], correct: (edit: Record<string, unknown>, done: string) => void}} props */
function CorrectionForm({ entry, types, correct }) {
  // Only the fields that the editor changes are sent, so that the others keep following the posts.
  const [edit, setEdit] = useState(/** @type {Record<string, string>} */ ({}));
  const [nearby, setNearby] = useState(/** @type {string[][]} */ ([]));
  const [target, setTarget] = useState("");
  useLayoutEffect(() => {
    request("v1/events", { from: addDays(entry.date, -2), to: addDays(entry.date, 2), top: 40, evidence: 0, min_confidence: 0 }).then(
      (/** @type {{days: {date: string, entries: Entry[]}[]}} */ { days }) => setNearby(days.flatMap(({ date, entries }) =>
        entries.filter(({ id }) => id !== entry.id).map((other) => [other.id, `${shortDay(date)}: ${titleOf(other)}`]))),
      () => setNearby([]));
  }, [entry.date]);

  /** @type {Record<string, string>} */
  const values = {
    title: titleOf(entry), entity: entry.entity, phrase: entry.phrase, date: entry.date, place: entry.place ?? "",
    time: (entry.time ?? "") + (entry.offset ?? ""), type: entry.type, status: entry.status, ...edit,
  };
  /** @param {string} name */
  const bound = (name) => ({
    name, value: values[name],
    onInput: (/** @type {Event} */ event) => setEdit({ ...edit, [name]: /** @type {HTMLInputElement} */ (event.target).value }),
  });
  /** @param {string} label @param {string} name @param {object} [more] */
  const field = (label, name, more) => h("label", { class: name }, label, h("input", { ...bound(name), maxLength: 100, autocomplete: "off", ...more }));
  /** @param {string[][]} choices */
  const options = (choices) => choices.map(([value, label]) => h("option", { value }, label));
  const labels = [...new Set([entry.type, ...types.map(({ label }) => label)])].sort();

  return h("form", { class: "correction", onSubmit: (/** @type {Event} */ event) => (event.preventDefault(), correct(edit, "Saved.")) },
    field("Title", "title", { required: true }), field("Name", "entity", { required: true }), field("Event phrase", "phrase"),
    field("Date", "date", { type: "date", required: true }), field("Time", "time", { placeholder: "20:00 or 20:00-04:00" }),
    h("label", null, "Type", h("select", bound("type"), options(labels.map((label) => [label, typeName(label)])))),
    h("label", null, "Status", h("select", bound("status"), options(STATUSES))),
    field("Place", "place"),
    h("p", { class: "group" },
      h("button", { class: "button primary", disabled: Object.keys(edit).length === 0 }, "Save"),
      h("button", { class: "button", type: "button", onClick: () => correct({ ...edit, confirm: true }, "Confirmed.") }, "Confirm as right"),
      h("button", { class: "button", type: "button", onClick: () => correct({ hide: true }, "hidden") }, "Hide")),
    nearby.length > 0 && h("p", { class: "group merge" },
      h("select", { name: "merge", "aria-label": "The entry that this one repeats", value: target, onInput: (/** @type {Event} */ event) => setTarget(/** @type {HTMLSelectElement} */ (event.target).value) },
        options([["", "It repeats another entry…"], ...nearby])),
      h("button", { class: "button", type: "button", disabled: !target, onClick: () => correct({ merge_into: target }, "merged") }, "Merge")));
}

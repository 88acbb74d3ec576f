// The panel shows on every page what waits on this phone, and asks when only a person can decide.

import { element } from "../../core/dom.js";
import { copies } from "./copies.js";
import { translate } from "./i18n.js";
import { drop, find, isAtRisk, isHandedIn, takeBack, waiting } from "./queue.js";
import { syncAll } from "./sync.js";

const CLOSED = ["signed", "closed", "confirmed", "has_totals"];

const ACTIONS = {
  again: syncAll,
  discard: (entry) => (entry.withdrawn ? drop(entry) : takeBack(entry)),
  discard_all: (entry) => waiting(entry.sheet).forEach(drop),
};

let drawn;

const isHere = (entry) => entry.sheet === location.pathname && Boolean(document.getElementById("live"));

const showsLineUp = () => Boolean(document.querySelector("#live .asks, #line-up"));

/** Names are shown to whoever entered them. The shell knows no user, but has only that user's copies. */
function mayRead(entry) {
  const { user } = document.documentElement.dataset;
  return (
    !entry.user || entry.user === user || isHere(entry) || copies().some((copy) => copy.sheet === entry.sheet)
  );
}

/** `label` and `question` are names of texts. */
export function actionButton(action, entry, label, { look = "", question } = {}) {
  const attributes = { type: "button", "data-act": action, "data-key": entry.key };
  return element(
    `button.${look}`,
    attributes,
    question && { "data-confirm": translate(question, entry) },
    translate(label),
  );
}

const link = (href, label, look = "") => element(`a.button.${look}`, { href }, translate(label));

const conflict = (entry) => [
  element("p", translate("conflict")),
  link(`${entry.sheet}/line-up`, "line_up", "main"),
];

function refusal(entry) {
  const { state, message, code } = entry.problem;
  const isClosed = CLOSED.includes(code);
  const mayEdit = state === "refused" && document.querySelector(`[data-edit="${entry.key}"]:not([data-act])`);
  return [
    element("h2", translate("refused", entry)),
    element("p", entry.words),
    element("p.note.error", message ?? translate("failed")),
    element("p.hint", translate(isClosed ? "closed_advice" : "refused_advice")),
    element(
      "p.buttons",
      mayEdit &&
        element("button", { type: "button", "data-act": "", "data-edit": entry.key }, translate("mend")),
      actionButton("again", entry, "again"),
      actionButton("discard", entry, "discard", { look: "quiet.danger", question: "discard_one" }),
    ),
  ];
}

function lockedOut(entry) {
  const signIn = link(`/sign-in?next=${entry.sheet}`, "sign_in");
  const isSignedOut = entry.problem.state === "signed_out";
  return [
    element("p", translate(entry.problem.state)),
    isSignedOut && location.pathname !== "/sign-in" && signIn,
  ];
}

function questionFor(entry) {
  const { state } = entry.problem ?? {};
  if (["signed_out", "no_access"].includes(state)) return lockedOut(entry);
  if (!state || !mayRead(entry)) return [];
  return state === "conflict" ? conflict(entry) : refusal(entry);
}

function listing(all, isOpen) {
  const [first] = all;
  const canReload = navigator.serviceWorker?.controller || !isHere(first);
  const line = (entry) =>
    element(
      "li",
      element("b", `${entry.number}. `),
      entry.withdrawn ? [element("s", entry.words), ` ${translate("withdrawn")}`] : entry.words,
    );
  const summary = translate("waiting", { count: all.length });
  if (!mayRead(first)) return element("p", element("b", summary));
  return element(
    "details",
    isOpen && { open: "" },
    element("summary", summary, !isHere(first) && element("small", first.title)),
    !first.problem && element("p", translate(canReload ? "by_itself" : "keep_open")),
    !isHandedIn(first) && element("p", translate("come_back")),
    element("ol.bare", all.map(line)),
    element(
      "p.buttons",
      first.sheet !== location.pathname && link(first.sheet, "open"),
      isHere(first) && copies().length > 1 && link("/offline", "kept"),
      first.problem &&
        !isHandedIn(first) &&
        actionButton("discard_all", first, "discard_all", {
          look: "quiet.danger",
          question: "discard_all_sure",
        }),
    ),
  );
}

function section(all, wasOpen) {
  const first = all.find((entry) => entry.problem && !isHandedIn(entry)) ?? all[0];
  const asked = questionFor(first).filter(Boolean);
  const look = asked.length || all.some(isAtRisk) ? "asks" : isHere(first) ? "here" : "";
  return element(
    `section.card.queue.${look}`,
    { "data-sheet": first.sheet },
    asked.length > 0 && element("div", { role: "alert" }, asked),
    all.some(isAtRisk) && element("p.note.error", { role: "alert" }, translate("no_room")),
    listing(all, wasOpen || first.problem?.state === "no_access"),
  );
}

export function renderPanel() {
  const panel = document.getElementById("phone-queue");
  if (!panel || document.querySelector("#deal[data-state=sending]")) return;
  // Taking back what probably never arrived is no news.
  const news = waiting().filter((entry) => !entry.withdrawn || entry.problem);
  // A sheet's own pages say what waits to be lined up.
  const all = news.filter(
    (entry) =>
      !(
        isHandedIn(entry) &&
        [entry.sheet, `${entry.sheet}/line-up`].includes(location.pathname) &&
        showsLineUp()
      ),
  );
  const open = [...panel.querySelectorAll("details[open]")].map((each) => each.parentElement.dataset.sheet);
  const sheets = [...new Set(all.map((entry) => entry.sheet))];
  const ofSheet = (sheet) => all.filter((entry) => entry.sheet === sheet);
  const sections = sheets.map((sheet) => section(ofSheet(sheet), open.includes(sheet)));
  const fresh = element("div", sections);
  // Unchanged buttons stay where they are, under the thumb.
  const text = fresh.innerHTML.replaceAll(' open=""', "");
  if (drawn?.text !== text || drawn.panel !== panel) panel.replaceChildren(...fresh.children);
  drawn = { text, panel };
}

addEventListener("click", (event) => {
  const { act, key } = event.target.closest("[data-act]")?.dataset ?? {};
  if (act && !event.defaultPrevented && find(key)) ACTIONS[act](find(key));
});
document.addEventListener("queued", renderPanel);

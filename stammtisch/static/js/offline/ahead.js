// The sheet as it will be once the waiting entries have arrived. Where that cannot be known, it says so.

import * as skat from "./skat.js";
import * as thirty_one from "./thirty_one.js";

const GAMES = { skat, thirty_one };

/** `now` after the deal, with its `line`, `figure` and `text`. Or a `refusal`, or `unsure`. */
export function tryDeal(start, tables, now, fields) {
  if (!tables) return { unsure: true };
  const result = GAMES[start.game].add(start, tables, now, new URLSearchParams(fields));
  return now.unknown ? { refusal: result.refusal } : result;
}

export const isFull = (start, now) => Boolean(now.decided) || now.number > start.length;

/** The page already counts an edition of it that is about to change. */
const unsettles = (start, entry) => entry.version || start.keys.some((key) => key.startsWith(`${entry.key}:`));

function follow(start, tables, before, entry) {
  const fits = entry.number === before.number && entry.seating === start.seating && !isFull(start, before);
  const result = fits ? tryDeal(start, tables, before, entry.fields) : {};
  const unknown = before.unknown ?? { number: entry.number, why: result.refusal };
  const now = result.now ?? { ...GAMES[start.game].skip(start, { ...before, number: entry.number }), unknown };
  return { ...result, entry, before, now };
}

/** A step for each entry that lies beyond the page's last deal, and how things stand `now`. */
export function lookAhead(start, tables, entries) {
  let { now } = start;
  const steps = [];
  for (const entry of now.number ? entries : []) {
    if (entry.number < start.now.number && unsettles(start, entry)) now = { unknown: { number: entry.number }, ...now };
    if (entry.withdrawn || entry.number < now.number) continue;
    steps.push(follow(start, tables, now, entry));
    ({ now } = steps.at(-1));
  }
  return { steps, now };
}

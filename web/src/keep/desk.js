// The desk is the workspace that this tab has open. Nothing here writes over work that the tab has not seen.

/** @import { Work } from "../state.js" */
import { update, watchWork } from "../state.js";
import { linkPrefix, readLink } from "./link.js";
import { load, loadAll, newKey, save, unlessRefused, unsaved } from "./store.js";
import { NewerFormat, contentOf, readWork } from "./work.js";

/** @typedef {{ text: string, back?: string }} Notice `back` is the key of the workspace that was open before. */

export const desk = {
  key: "",
  /** The content when this tab last read or wrote it. */
  seen: "",
  /** Counts changes of workspace, at which the views start again. */
  sitting: 0,
  /** @type {Notice | undefined} */
  notice: undefined,
};

const tabKey = "upstar.tab";

/** @param {string} key */
function takeKey(key) {
  desk.key = key;
  unlessRefused(() => sessionStorage.setItem(tabKey, key));
}

/** @param {Notice} [notice] */
export function tell(notice) {
  desk.notice = notice;
  update({});
}

/**
 * @param {string} key
 * @param {Work} work
 * @param {Notice} [notice]
 */
function sitAt(key, work, notice) {
  takeKey(key);
  Object.assign(desk, { seen: contentOf(work), sitting: desk.sitting + 1, notice });
  update(work);
}

/** @param {Notice} [notice] */
export const startAfresh = (notice) => sitAt(newKey(), readWork({}), notice);

/** @param {string} key */
export function openSaved(key) {
  const work = load(key)?.work;
  if (work) sitAt(key, work);
  else tell({ text: "That workspace is no longer in this browser." });
}

/**
 * Leaves the workspace as it is under Saved, and carries on in a copy. Call it before replacing something of the user's.
 * @param {string} text What to tell the user.
 */
export function carryOnInACopy(text) {
  desk.notice = { text, back: desk.key };
  takeKey(newKey());
}

/** @param {Work} work */
function keep(work) {
  const content = contentOf(work);
  const stored = load(desk.key);
  if (stored && (!stored.work || contentOf(stored.work) !== desk.seen)) {
    if (content === desk.seen) return;
    takeKey(newKey());
    desk.notice = { text: "Another tab changed this workspace, so this tab carries on in a copy. Both are under Saved." };
  }
  desk.seen = content;
  save(desk.key, work);
}

/** Opens the link in the address as a workspace of its own. */
async function followLink() {
  const fragment = location.hash;
  if (!fragment.startsWith(linkPrefix)) return;
  try {
    const work = await readLink(fragment);
    const content = contentOf(work);
    const back = [content, contentOf(readWork({}))].includes(desk.seen) ? undefined : desk.key;
    const twin = loadAll().find((saved) => saved.work && contentOf(saved.work) === content);
    sitAt(twin?.key ?? newKey(), work, back ? { text: "Opened from a link. Your earlier work is kept.", back } : undefined);
    if (unsaved.has(desk.key)) return;
  } catch (error) {
    const why =
      error instanceof NewerFormat
        ? "This link was made by a newer upstar. Update upstar to open it."
        : "This link is damaged, perhaps cut short when it was copied.";
    tell({ text: `${why} Your own work is unchanged.` });
  }
  history.replaceState(null, "", location.pathname);
}

/** Restores this tab's workspace, or else the latest, and saves every change from then on. */
export async function openDesk() {
  const own = load(unlessRefused(() => sessionStorage.getItem(tabKey)) ?? "");
  const saved = own ?? loadAll().at(0);
  if (saved?.work) sitAt(saved.key, saved.work);
  else if (!saved) startAfresh();
  else {
    const why = saved.newer ? "was written by a newer upstar" : "is damaged";
    startAfresh({ text: `Your saved work ${why}, so this is a new workspace. The old one is untouched, under Saved.` });
  }
  watchWork(keep);
  addEventListener("hashchange", followLink);
  addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0) event.preventDefault();
  });
  await followLink();
}

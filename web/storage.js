// Files in IndexedDB, for src/app/web/indexed_db.rs. What is thrown here is words for the visitor.

/** A file's contents are in one object store, and its `Stamp` in another, which can be listed cheaply. */
const FILES = "files";
const STAMPS = "stamps";
/** @typedef {[path: string, microseconds: number, bytes: number]} Stamp */

/** The keys of release 0.1 in local storage, and where they wait for the migration. */
const OLD_PREFIX = "goolamp/";
const OLD_FOLDER = "config/local-storage/";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;
/** The transaction of this tab's turn, and its end. @type {{transaction: IDBTransaction, ended: Promise<void>} | undefined} */
let turn;
let lastStamp = 0;
let isNudged = false;
let wake = () => {};
/** Tells other tabs that something has been written. */
const tabs = new BroadcastChannel("goolamp");
tabs.addEventListener("message", nudge);
document.addEventListener("visibilitychange", nudge);

/** @param {unknown} error */
function refusal(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const why = isFull ? "is full. Make room on this device" : `is switched off or has failed (${error}). Allow this site to keep data`;
  return `this browser's storage ${why}, or download the scene from Share`;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("goolamp", 1);
  request.onupgradeneeded = () => [FILES, STAMPS].forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  // The browser closes it when the site's data is cleared, or under a tab that has slept.
  database.onclose = () => (opening = undefined);
  return database;
}

/** @param {IDBTransactionMode} mode */
async function newTransaction(mode) {
  const database = await (opening ??= openDatabase());
  return database.transaction([FILES, STAMPS], mode);
}

/** One transaction that writes runs at a time, across all tabs. It lasts while only its own requests are awaited. */
export async function beginTurn() {
  const transaction = await newTransaction("readwrite").catch((error) => Promise.reject(refusal(error)));
  /** @type {Promise<void>} */
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(tabs.postMessage("written"));
    transaction.onabort = () => reject(refusal(transaction.error));
  });
  // It may fail before `endTurn` waits for it.
  ended.catch(() => {});
  turn = { transaction, ended };
}

export function endTurn() {
  const ended = turn?.ended;
  turn = undefined;
  return ended ?? Promise.resolve();
}

/**
 * Where there is no storage nothing is kept, so all that is read is `undefined`.
 * @template T
 * @param {string} store
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 */
async function read(store, ask) {
  const transaction = turn?.transaction ?? (await newTransaction("readonly").catch(() => undefined));
  try {
    return transaction && (await resultOf(ask(transaction.objectStore(store))));
  } catch (error) {
    throw refusal(transaction?.error ?? error);
  }
}

/** Makes `change` in this tab's turn, or else in one of its own. @param {(transaction: IDBTransaction) => Promise<unknown>} change */
async function write(change) {
  const isOwnTurn = !turn;
  if (isOwnTurn) await beginTurn();
  const { transaction } = /** @type {NonNullable<typeof turn>} */ (turn);
  try {
    await change(transaction);
  } catch (error) {
    throw refusal(transaction.error ?? error);
  } finally {
    if (isOwnTurn) await endTurn();
  }
}

/** @param {IDBTransaction} transaction @param {string} path @param {Uint8Array} bytes */
function put(transaction, path, bytes) {
  lastStamp = Math.max(lastStamp + 1, 1000 * Date.now());
  transaction.objectStore(FILES).put(bytes, path);
  return resultOf(transaction.objectStore(STAMPS).put([path, lastStamp, bytes.length], path));
}

/** @param {IDBTransaction} transaction @param {string} path */
function remove(transaction, path) {
  transaction.objectStore(FILES).delete(path);
  return resultOf(transaction.objectStore(STAMPS).delete(path));
}

/** @param {string} path @returns {Promise<Stamp | undefined>} */
export const stampOf = (path) => read(STAMPS, (stamps) => stamps.get(path));
/** @param {string} path @returns {Promise<Uint8Array | undefined>} */
export const readFile = (path) => read(FILES, (files) => files.get(path));
/** @param {string} path @param {Uint8Array} bytes */
export const writeFile = (path, bytes) => write((transaction) => put(transaction, path, bytes));
/** @param {string} path */
export const removeFile = (path) => write((transaction) => remove(transaction, path));

/** The files in `folder` itself. @param {string} folder */
export async function listFolder(folder) {
  // "0" is the character after "/".
  /** @type {Stamp[] | undefined} */
  const within = await read(STAMPS, (stamps) => stamps.getAll(IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true)));
  return (within ?? []).filter(([path]) => !path.includes("/", folder.length + 1));
}

/** @param {string} from @param {string} to */
export function renameFile(from, to) {
  return write(async (transaction) => {
    const bytes = await resultOf(transaction.objectStore(FILES).get(from));
    await remove(transaction, from);
    await put(transaction, to, bytes);
  });
}

/** Where local storage is switched off, even naming it throws. */
function oldEntries() {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(OLD_PREFIX));
  } catch {
    return [];
  }
}

/** Moves what release 0.1 kept into the database. None of it is removed until all of it is there. */
export async function takeInLocalStorage() {
  // A saved scene starts with the time of saving, and the oldest must get the oldest stamp.
  const savedAt = (/** @type {string} */ text) => parseInt(text.slice("# ".length)) || 0;
  const entries = oldEntries().sort(([, one], [, other]) => savedAt(one) - savedAt(other));
  if (entries.length === 0) return;
  await write(async (transaction) => {
    for (const [key, text] of entries) {
      await put(transaction, OLD_FOLDER + key.slice(OLD_PREFIX.length), new TextEncoder().encode(text));
    }
  });
  for (const [key, text] of entries) {
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }
}

/** The number that names this tab's sitting, which outlasts a reload. */
export function sitting() {
  const fresh = Math.floor(Math.random() * 2 ** 32);
  try {
    return Number((sessionStorage["goolamp sitting"] ??= fresh));
  } catch {
    return fresh;
  }
}

/** Ends the wait of `nudged`, or else its next one. */
export function nudge() {
  isNudged = true;
  wake();
}

/** Waits for `nudge`, for at most so many `milliseconds` if they are given. @param {number} [milliseconds] */
export async function nudged(milliseconds) {
  let timer = 0;
  await new Promise((resume) => {
    wake = () => resume(undefined);
    if (isNudged) wake();
    else if (milliseconds !== undefined) timer = window.setTimeout(wake, milliseconds);
  });
  clearTimeout(timer);
  isNudged = false;
}

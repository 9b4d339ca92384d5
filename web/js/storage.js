// The store that keeps dropped files across a reload.

/** @typedef {{ handles: { path: string, file: File }[] }} Selection */

/** Asks the browser not to clear the site's storage of its own accord. It may say no. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Stores each file as its bytes, since WebKit refuses a `File` in a private window.
 * @param {string} key
 * @param {Selection} selection
 */
export async function putSelection(key, selection) {
  const reading = selection.handles.map(async ({ path, file }) => ({ path, file: await file.arrayBuffer() }));
  const handles = await Promise.all(reading);
  await transact((store) => store.put({ ...selection, handles }, key));
}

/** @param {string} key */
export async function getSelection(key) {
  /** @type {{ handles: { path: string, file: BlobPart }[] } | undefined} */
  const stored = await transact((store) => store.get(key));
  const handles = stored?.handles.map(({ path, file }) => ({ path, file: new File([file], path) }));
  return stored && { ...stored, handles };
}

/** @param {string} key */
export function deleteSelection(key) {
  return transact((store) => store.delete(key));
}

/** @param {(store: IDBObjectStore) => IDBRequest} makeRequest */
async function transact(makeRequest) {
  const opening = indexedDB.open("toolsmith", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("dropped");
  await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
  const transaction = opening.result.transaction("dropped", "readwrite");
  const request = makeRequest(transaction.objectStore("dropped"));
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  opening.result.close();
  return request.result;
}

// Browser file interfaces that are callbacks through and through, as promises.

/** @typedef {{ path: string, file: File }} Handle */

/**
 * Lists what was dropped, reading no file. A lone folder gives its name, and paths from inside it.
 * @param {DataTransfer} transfer
 * @param {(name: string) => boolean} isSkipped Folders not to enter.
 * @returns {Promise<{ folder: string | undefined, handles: Handle[] }>}
 */
export async function listDropped(transfer, isSkipped) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) {
    return { folder: undefined, handles: [...transfer.files].map((file) => ({ path: file.name, file })) };
  }

  /** @type {Handle[]} */
  const handles = [];
  /** @type {(entries: FileSystemEntry[], prefix: string) => Promise<unknown>} */
  const visit = (entries, prefix) =>
    Promise.all(
      entries.map(async (entry) => {
        const path = prefix + entry.name;
        if (entry.isFile) {
          const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
          handles.push({ path, file });
        } else if (!isSkipped(entry.name)) {
          const inside = await children(entry);
          // A virtual environment beside the package, whatever it is called.
          if (prefix || !inside.some(({ name }) => name === "pyvenv.cfg")) await visit(inside, `${path}/`);
        }
      }),
    );
  const isLone = entries.length === 1;
  await visit(isLone ? await children(entries[0]) : entries, "");
  return { folder: isLone ? entries[0].name : "Dropped files", handles };
}

/** @param {FileSystemEntry} folder */
async function children(folder) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/**
 * The same for a folder from a file chooser, which the browser has listed already.
 * @param {FileList} files
 * @param {(name: string) => boolean} isSkipped
 */
export function listChosen(files, isSkipped) {
  /** @type {Map<string, boolean>} */
  const skipped = new Map();
  /** @param {string} name */
  const skips = (name) => skipped.get(name) ?? skipped.set(name, isSkipped(name)).get(name);
  const handles = [...files].flatMap((file) => {
    const parts = file.webkitRelativePath.split("/").slice(1);
    return parts.slice(0, -1).some(skips) ? [] : { path: parts.join("/"), file };
  });
  return { folder: files[0]?.webkitRelativePath.split("/")[0], handles };
}

/**
 * Unlike `file.text()`, this reads the UTF-16 that PowerShell writes.
 * @param {File} file
 */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(reader.result), onerror: () => reject(reader.error) });
    reader.readAsText(file);
  });
}

/**
 * A browser refuses to read a file that has changed since it was listed, so one byte of each tells.
 * @param {File[]} files
 */
export async function hasChanged(files) {
  try {
    for (const file of files) await file.slice(0, 1).arrayBuffer();
    return false;
  } catch {
    return true;
  }
}

/** Asks the browser not to clear the site's storage of its own accord. It may say no. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Makes one request of the store that keeps dropped files across a reload.
 * @param {"get" | "put" | "delete"} method
 * @param {string} key
 * @param {unknown} value
 */
export async function keptFiles(method, key, value) {
  const opening = indexedDB.open("toolsmith", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("dropped");
  await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
  const transaction = opening.result.transaction("dropped", "readwrite");
  const store = transaction.objectStore("dropped");
  const request = method === "put" ? store.put(value, key) : store[method](key);
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  opening.result.close();
  return request.result;
}

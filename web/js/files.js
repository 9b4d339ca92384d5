// Browser file interfaces that are callbacks through and through, as promises.

/** @typedef {{ path: string, file: File }} Handle */

/**
 * By its first file, how to list a dropped folder again. A file chooser gives no way to.
 * @type {WeakMap<File, () => Promise<unknown[]>>}
 */
const listers = new WeakMap();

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

  const isLone = entries.length === 1;
  const list = async () => filesAmong(isLone ? await children(entries[0]) : entries, "", isSkipped);
  const handles = await Promise.all(
    (await list()).map(async ({ path, entry }) => ({
      path,
      file: /** @type {File} */ (await new Promise((...settle) => entry.file(...settle))),
    })),
  );
  if (handles.length > 0) listers.set(handles[0].file, list);
  return { folder: isLone ? entries[0].name : "Dropped files", handles };
}

/**
 * @param {FileSystemEntry[]} entries
 * @param {string} prefix
 * @param {(name: string) => boolean} isSkipped
 * @returns {Promise<{ path: string, entry: FileSystemFileEntry }[]>}
 */
async function filesAmong(entries, prefix, isSkipped) {
  const found = entries.map(async (entry) => {
    const path = prefix + entry.name;
    if (entry.isFile) return [{ path, entry: /** @type {FileSystemFileEntry} */ (entry) }];
    const inside = isSkipped(entry.name) ? [] : await children(entry);
    // A virtual environment beside the package, whatever it is called.
    const isEnvironment = !prefix && inside.some(({ name }) => name === "pyvenv.cfg");
    return isEnvironment ? [] : filesAmong(inside, `${path}/`, isSkipped);
  });
  return (await Promise.all(found)).flat();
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
 * A browser refuses to read a file that has changed since it was listed, so one byte of each tells. If all are
 * still there, a longer listing has a new one.
 * @param {File[]} files
 */
export async function hasChanged(files) {
  try {
    for (const file of files) await file.slice(0, 1).arrayBuffer();
    const listed = await listers.get(files[0])?.();
    return listed !== undefined && listed.length !== files.length;
  } catch {
    return true;
  }
}

/** @type {Map<string, number>} */
const failures = new Map();

/**
 * Firefox remembers that an import failed, so a later attempt needs another URL.
 * @param {string} url
 */
export async function importModule(url) {
  const count = failures.get(url) ?? 0;
  try {
    return await import(count ? `${url}#${count}` : url);
  } catch (error) {
    failures.set(url, count + 1);
    throw error;
  }
}

// Which rows a filter leaves: "a1" must not find "a12", nor "end" a "friend".

/** Scripts that run their words together have no edges to go by. */
const WORD_PART = String.raw`(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{M}\p{N}]`;
const WORD_EDGE = `(?:(?<!${WORD_PART})|(?!${WORD_PART}))`;

/**
 * The same text for all ways of typing it.
 * @param {string} text
 */
export function folded(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * The rows that have the filter's words whole and in order. Failing that, its last word may be unfinished; failing
 * that, the words may come in any order.
 * @template T
 * @param {T[]} rows
 * @param {(row: T) => string} foldedText
 * @param {string} filter
 */
export function filtered(rows, foldedText, filter) {
  const phrase = folded(filter);
  if (!phrase) return rows;
  /** @type {(words: string, end?: string) => {test: (text: string) => boolean}} */
  const finder = (words, end = WORD_EDGE) => {
    const pattern = new RegExp(WORD_EDGE + words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&") + end, "u");
    return { test: (text) => text.includes(words) && pattern.test(text) };
  };
  const unfinished = finder(phrase, /\p{N}$/u.test(phrase) ? WORD_EDGE : "");
  for (const finders of [[finder(phrase)], [unfinished], phrase.split(" ").map((word) => finder(word))]) {
    const found = rows.filter((row) => finders.every(({ test }) => test(foldedText(row))));
    if (found.length > 0) return found;
  }
  return [];
}

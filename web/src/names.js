/**
 * The names in a line, in lower case, both as typed and with full-width letters and subscripts made plain.
 * @param {string} line
 * @returns {string[]}
 */
export function namesIn(line) {
  const visible = line.replace(/\p{Cf}/gu, "");
  return `${visible} ${visible.normalize("NFKC")}`.toLowerCase().match(/[\p{L}_][\p{L}\p{Nd}_]*/gu) ?? [];
}

// The fenced blocks of a page of the manual.

export const FENCED = /^([ \t]*)(`{3,})(\w*).*\n([\s\S]*?)^\1\2[ \t]*$/gm;

export function blocksOf(markdown) {
  return [...markdown.matchAll(FENCED)].map(({ 3: language, 4: code, index }) => ({
    language,
    code,
    line: markdown.slice(0, index).split("\n").length,
  }));
}

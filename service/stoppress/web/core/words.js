// Small pieces of English.

export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** "a", "a and b", "a, b and c", as a list of parts so that the items may be elements. */
export function listed(items) {
  const before = (index) => (index === items.length - 1 ? " and " : ", ");
  return items.flatMap((item, index) => (index ? [before(index), item] : [item]));
}

export function today() {
  return new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
}

/** Keeps right-to-left text from reordering the sentence round it, where `<bdi>` can't be used. */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}

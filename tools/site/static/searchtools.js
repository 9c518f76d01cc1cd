// The search page. The theme loads a script of this name, and then Sphinx's empty index.
const Search = { setIndex() {} };

document.addEventListener("DOMContentLoaded", () => {
  const results = document.querySelector(".bd-search-container #search-results");
  if (!results) return;
  const SHOWN = 30;
  const EXCERPT = 40; // words
  const input = document.querySelector(".bd-search-container input");
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const status = element("p", { role: "status" });
  const list = element("ol", { className: "found" });
  results.append(status, list);
  let rank, timer;

  // The stretch with most of the query's words, from the start of a sentence.
  function excerpt(text, matches) {
    const words = text.match(/(?:\\\(.*?\\\)|\\\[.*?\\\]|\S)+/g) ?? [];
    const marked = words.map((word) => !word.includes("\\") && matches(word));
    const starts = [...words.keys()].filter((k) => !k || /[.?:]$|\\\]$/.test(words[k - 1]) || marked[k + EXCERPT / 2]);
    const worth = (k) => new Set(words.slice(k, k + EXCERPT).filter((_, j) => marked[k + j])).size;
    const useful = starts.filter((k) => marked.slice(k, k + EXCERPT / 2 + 1).includes(true));
    const start = words.length <= EXCERPT ? 0 : useful.reduce((a, b) => (worth(b) > worth(a) + 1 ? b : a), useful[0] ?? 0);
    const shown = words.slice(start, start + EXCERPT).flatMap((word, k) => {
      if (word.includes("\\")) return [element("span", { className: "math" }, inline(word)), " "];
      return [marked[start + k] ? element("mark", {}, word) : word, " "];
    });
    return element("p", {}, start ? "… " : "", ...shown, start + EXCERPT < words.length ? "…" : "");
  }

  const inline = (tex) => tex.replace(/\\tag\{.*?\}/, "").replace(/(?<!\\)\\\[/g, "\\(").replace(/\\\]/g, "\\)");

  async function search() {
    try {
      rank ??= ranker(await loadData("search"));
    } catch {
      status.textContent = "The search could not be loaded. Check your connection and try again.";
      return;
    }
    const { found, matches, absent } = rank(input.value);
    await MathJax.startup.promise;
    MathJax.typesetClear([list]);
    list.replaceChildren(
      ...found.slice(0, SHOWN).map(({ address, title, page, within, text }) =>
        element(
          "li",
          {},
          element("a", { href: address }, title),
          element("div", { className: "found-in" }, within ? page : ""),
          excerpt(text, matches),
        ),
      ),
    );
    MathJax.typeset([list]);
    const lacking = absent.length ? `The book doesn't have “${absent.join("” or “")}”. ` : "";
    status.textContent = lacking + summary(found.length);
  }

  function summary(count) {
    if (!input.value.trim()) return "Try a term, an abbreviation such as CRLB, or a number such as Theorem 4.6.";
    if (!count) return "Nothing was found. Try fewer words, or look in the index.";
    return count > SHOWN ? `The best ${SHOWN} of ${count} places.` : `${count} place${count > 1 ? "s" : ""}.`;
  }

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      history.replaceState(history.state, "", `?${new URLSearchParams({ q: input.value })}`);
      search();
    }, 200);
  });
  search().then(() => dispatchEvent(new Event("filled")));
});

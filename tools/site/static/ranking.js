// Rank the passages that tools/site/search.py writes. Words are stemmed by Sphinx's stemmer.
function ranker({ passages, abbreviations }) {
  const FILLERS = new Set([...stopwords, ..."an what how why when do does i s from can find".split(" ")]);
  const SHORT = { thm: "theorem", def: "definition", eq: "equation", eqn: "equation", ch: "chapter" };
  const stemmer = new Stemmer();
  const stems = new Map(); // by word
  const stem = (word) => stems.get(word) ?? stemmer.stemWord(word);
  const split = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/([iy])z(?=[aei])/gi, "$1s")
      .match(/\d+(\.\d+)?|\p{L}+/gu) ?? [];
  const long = new Map(
    Object.entries({ ...SHORT, ...abbreviations }).map(([short, full]) => [short.toLowerCase(), full]),
  );

  // "MLEs" is an abbreviation, and so is "ARE", but "are" is not.
  function words(text) {
    return split(text).flatMap((word) => {
      const small = word.toLowerCase();
      const full = !FILLERS.has(word) && (long.get(small) ?? long.get(small.replace(/s$/, "")));
      const parts = full ? split(full.toLowerCase()) : [small];
      return parts.filter((part) => !FILLERS.has(part));
    });
  }

  function learn(text) {
    return words(text).map((word) => stems.set(word, stem(word)).get(word));
  }

  const byAddress = new Map(passages.map((passage) => [passage.address, passage]));
  const frequency = new Map(); // of passages, by stem
  for (const passage of passages) {
    // "Theorem 4.4 (Cramér–Rao bound)" has two names, as has "4. The Cramér–Rao bound".
    const titles = passage.title.replace(/^(\d+)\. /, "Chapter $1: ").split(/(?<=\d)(?::| \()/);
    const worth = passage.within ? 3 : 4;
    passage.names = [
      ...titles.map((title) => ({ stems: learn(title), worth, title: true })),
      ...passage.terms.map(([term, teaches]) => ({ stems: learn(term), worth: teaches ? 6 : 3 })),
    ];
    const body = learn(passage.text);
    passage.counts = new Map();
    for (const each of [...body, ...passage.names.flatMap((name) => name.stems)])
      passage.counts.set(each, (passage.counts.get(each) ?? 0) + 1);
    for (const each of passage.counts.keys()) frequency.set(each, (frequency.get(each) ?? 0) + 1);
    Object.assign(passage, { length: body.length, run: ` ${body.join(" ")} `, context: learn(passage.page) });
  }
  const rarity = (each) => Math.log(1 + passages.length / (1 + (frequency.get(each) ?? 0)));
  const total = (some) => [...new Set(some)].reduce((sum, each) => sum + rarity(each), 0);

  // An unknown word is unfinished, misspelt or two run together: take the likeliest reading.
  function known(word) {
    if (frequency.has(stem(word)) || !/^\p{L}{2,30}$/u.test(word)) return stem(word);
    const halves = [...word].map((_, k) => [stem(word.slice(0, k)), stem(word.slice(k))]);
    const pair = halves.find((two) => passages.some(({ run }) => run.includes(` ${two.join(" ")} `)));
    if (word.length < 4) return pair ?? word;
    const common = (a, b) => frequency.get(stem(b)) - frequency.get(stem(a));
    const used = [...stems.keys()].filter((each) => frequency.has(stem(each))).sort(common);
    const slips = [...word].flatMap((letter, k) => {
      const [start, rest] = [word.slice(0, k), word.slice(k + 1)];
      return [`${start}.?${rest}`, `${start}.${letter}${rest}`, start + rest.slice(0, 1) + letter + rest.slice(1)];
    });
    const nearly = new RegExp(`^(${slips.join("|")})$`);
    const meant = used.find((each) => each.startsWith(word)) ?? used.find((each) => nearly.test(each));
    return meant ? stem(meant) : (pair ?? word);
  }

  function score(passage, query) {
    const share = (some) => total(query.filter((each) => some.includes(each))) / total(query);
    const covered = share([...query.filter((each) => passage.counts.has(each)), ...passage.context]);
    if (covered < 0.5) return 0;
    // BM25: repeats count for less and less, and for less in a long passage.
    const damping = 0.6 + passage.length / 400;
    const repeats = query.reduce((sum, each) => {
      const count = passage.counts.get(each) ?? 0;
      return sum + (rarity(each) * count) / (count + damping) / total(query);
    }, 0);
    const phrase = query.length > 1 && passage.run.includes(` ${query.join(" ")} `);
    // A name counts by how much of the query it is, and how much of it the query is.
    const fit = ({ stems, worth }) => (worth * share(stems) ** 2 * total(query)) / (total(stems) || 1);
    const best = (names) => Math.max(0, ...names.map(fit));
    const named = best(passage.names.filter((n) => n.title)) + best(passage.names.filter((n) => !n.title));
    return passage.weight * covered ** 2 * (2 * repeats + 0.5 * phrase + named);
  }

  function rank(text) {
    const query = words(long.get(text.trim().toLowerCase()) ?? text.replace(/^\s*\((?=\d)/, "equation "));
    const readings = query.slice(0, 20).map((word) => [word, [known(word)].flat()]);
    const absent = readings.filter(([, [first]]) => !frequency.has(first)).map(([word]) => word);
    const wanted = [...new Set(readings.flatMap(([, some]) => some))].filter((each) => frequency.has(each));
    const scores = new Map(passages.map((passage) => [passage, wanted.length && score(passage, wanted)]));
    // A section that is named for the query leads up to its statement, so it goes first.
    for (const [passage, points] of scores) {
      const section = passage.terms.length && byAddress.get(passage.within);
      if (section && `${section.names[0].stems}` === `${wanted}`)
        scores.set(section, Math.max(points, scores.get(section)));
    }
    const least = Math.max(...scores.values()) / 12;
    const found = passages.filter((passage) => scores.get(passage) > least);
    const matches = (word) => words(word).some((each) => wanted.includes(stem(each)));
    return { found: found.sort((a, b) => scores.get(b) - scores.get(a)), matches, absent };
  }

  return rank;
}

// The student's record, as docs/record.md describes it.
wb.record = (() => {
  const { format: FORMAT, prefix: PREFIX, header } = wb.store, VERSION = 1;
  const KIND = header ? "an answer file" : "a record of this workbook";
  const isTime = (value) => Number.isInteger(value) && value >= 0 && value < 8e15;
  const isText = (value) => typeof value === "string";
  const FIELDS = {
    text: isText, message: isText, detail: isText, mistake: isText,
    count: isTime, handed_in: isTime,
    minutes: (value) => Number.isFinite(value) && value > 0,
    seed: (value) => value === null || Number.isInteger(value),
    credit: (value) => Number.isFinite(value) && value >= 0 && value <= 1,
    status: (value) => ["right", "wrong", "unreadable"].includes(value),
  };
  const entries = new Map(), unsaved = new Set();
  let trouble = ""; // "refused" or "full"

  const isValid = (entry) => isTime(entry?.at) &&
    Object.entries(FIELDS).every(([field, fits]) => entry[field] === undefined || fits(entry[field]));

  function take(name, entry) {
    const isNewer = isValid(entry) && !(entries.get(name)?.at >= entry.at);
    if (isNewer) entries.set(name, entry);
    return isNewer;
  }

  function read(key) {
    if (!key.startsWith(PREFIX)) return;
    try {
      const name = key.slice(PREFIX.length), stored = JSON.parse(localStorage.getItem(key));
      take(name, stored);
      if (stored.at < entries.get(name).at) unsaved.add(name); // Two tabs wrote at once.
    } catch {} // One damaged entry mustn't hide the rest.
  }

  function withStorage(use) {
    try {
      use();
      trouble = "";
    } catch (error) {
      trouble = error.name === "QuotaExceededError" ? "full" : "refused";
    }
  }

  function load() {
    withStorage(() => {
      Object.keys(localStorage).forEach(read);
      localStorage.setItem("mas713-trial", "x".repeat(1000));
      localStorage.removeItem("mas713-trial");
    });
  }

  function save() {
    if (unsaved.size) withStorage(() => unsaved.forEach((name) => {
      read(PREFIX + name); // Another tab may have written something later still.
      localStorage.setItem(PREFIX + name, JSON.stringify(entries.get(name)));
      unsaved.delete(name);
    }));
    wb.show();
  }

  // Returns how many entries were new or later.
  function merge(others) {
    const taken = others.filter(([name, entry]) => take(name, entry) && unsaved.add(name));
    if (taken.length) save();
    return taken.length;
  }

  function set(name, fields) {
    const at = Math.max(Date.now(), (entries.get(name)?.at ?? 0) + 1);
    merge([[name, { ...fields, at }]]);
  }

  function fromFile(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      throw new Error(`It is not ${header ? KIND : "a record"}, or it has been cut short.`);
    }
    if (file?.format !== FORMAT) throw new Error(`It is not ${KIND}.`);
    if (file.homework !== header?.homework) throw new Error("It is for another homework.");
    if (file.paper !== header?.paper) throw new Error("It is for another student's paper.");
    if (file.version > VERSION) throw new Error("It comes from a later edition of the book.");
    if (file.version !== VERSION || file.entries?.constructor !== Object) throw new Error("It is damaged.");
    const others = Object.entries(file.entries);
    const damaged = others.find(([, entry]) => !isValid(entry));
    if (damaged) throw new Error(`Its entry “${damaged[0].slice(0, 80)}” is damaged.`);
    // An answer file also refills a box of its paper that has been emptied since.
    for (const [name, entry] of header ? others : []) {
      if (entry.text && entries.get(name)?.text === "") entry.at = entries.get(name).at + 1;
    }
    return merge(others);
  }

  load();
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && (read(key), save()));
  // A page brought back by the Back button has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && (load(), save()));

  return {
    get: (name) => entries.get(name) ?? {},
    // The entries whose names begin so, each with the rest of its name, the latest first.
    under: (start) => [...entries].filter(([name]) => name.startsWith(start))
      .map(([name, entry]) => [name.slice(start.length), entry]).sort((a, b) => b[1].at - a[1].at),
    trouble: () => trouble,
    hasUnsaved: () => unsaved.size > 0,
    toFile: () => JSON.stringify({ format: FORMAT, version: VERSION, ...header, entries: Object.fromEntries(entries) }, null, 1),
    fromFile, merge, set,
  };
})();

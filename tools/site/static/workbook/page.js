// What the workbook's scripts share. The page is drawn from the record and nothing else:
// an action changes the record, and every view then brings itself up to date.
window.wb = {
  home: document.currentScript.src,
  // Where the record is kept, and what its file is. A homework paper has its own.
  store: { format: "mas713-record", prefix: "mas713:" },
  views: [],
  show: () => wb.views.forEach((view) => view()),

  // Children that are strings become text, never HTML.
  make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },

  all: (selector, root = document) => [...root.querySelectorAll(selector)],

  on: (type, selector, act) => document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) act(target, event);
  }, true),

  // Whether `value` differs from the one last given for this element.
  changed(element, ...value) {
    const before = element.drawnFrom;
    element.drawnFrom = JSON.stringify(value);
    return element.drawnFrom !== before;
  },

  // Only for the book's own TeX or the marker's, since TeX can make links.
  typeset: (element) => MathJax.startup.promise.then(() => {
    MathJax.typeset([element]);
    document.dispatchEvent(new Event("redrawn"));
  }),

  count: (number, noun) => `${+number.toFixed(1)} ${noun}${number === 1 ? "" : "s"}`,
};

document.addEventListener("DOMContentLoaded", wb.show);

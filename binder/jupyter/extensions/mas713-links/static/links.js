// Follow a link to its section, statement or equation. Left alone, JupyterLab stops at the
// top of the page: it draws few of the cells, and jupyterlab-myst gives a statement no id.
(() => {
  const HOLD = 60_000; // milliseconds for which the cells above may still be growing
  const slug = (heading) => heading.trim().toLowerCase().replaceAll(" ", "-").replace(/[^\p{L}\p{N}_-]/gu, "");
  let current; // the link being followed, until the reader does anything else

  // The heading or the statement's number that the source gives this anchor, or a label.
  function titleIn(source, anchor) {
    const headings = [...source.matchAll(/^#+ (.*)/gm)].map((found) => found[1]);
    const statements = [...source.matchAll(/\{admonition\} (\w+ [\d.]+).*\n(?::\w+:.*\n)*?:name: (\S+)/g)];
    if (source.includes(`(${anchor})=`)) return anchor;
    return headings.find((h) => slug(h) === anchor) ?? statements.find((s) => s[2] === anchor)?.[1];
  }

  const drawnIn = (node, anchor, title) =>
    [...node.querySelectorAll("h1, h2, h3, aside, [id]")].find((element) => {
      if (element.matches("aside")) return element.textContent.startsWith(`${title} `);
      return element.id === anchor || (element.matches("h1, h2, h3") && slug(element.textContent) === anchor);
    });

  async function follow(page, hash) {
    const anchor = decodeURIComponent(hash.slice(1));
    const attempt = (current = {});
    await Promise.all([page.context.ready, page.revealed]);
    const cells = page.content.widgets ?? [];
    const titles = cells.map(({ model }) => model.type === "markdown" && titleIn(model.sharedModel.getSource(), anchor));
    const index = titles.findIndex(Boolean);
    if (cells.length && index < 0) return;
    const until = performance.now() + HOLD;
    while (current === attempt && performance.now() < until && page.isVisible) {
      const target = drawnIn((cells[index] ?? page).node, anchor, titles[index]);
      target?.closest("details")?.setAttribute("open", "");
      const nearest = [target, cells[index]?.node].find((element) => element?.checkVisibility());
      if (nearest) nearest.scrollIntoView();
      else if (cells.length) page.content.scrollToItem(index, "start").catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }

  function activate({ commands, shell }) {
    for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (current = null), true);
    commands.commandExecuted.connect(async (_, { id, args, result }) => {
      if (id !== "rendermime:handle-local-link" || !args.id) return;
      await result;
      const pages = [shell.currentWidget, ...shell.widgets("main")];
      const page = pages.find((each) => each?.context?.path === args.path);
      if (page) follow(page, args.id);
    });
    addEventListener(
      "click",
      (event) => {
        const link = event.target.closest(".myst a[href^='#']");
        const page = link && [...shell.widgets("main")].find((each) => each.node.contains(link));
        if (!page?.context) return;
        event.preventDefault();
        follow(page, link.hash);
      },
      true,
    );
  }

  // What JupyterLab's builder would wrap round a plugin that imports nothing.
  const plugin = { id: "mas713-links:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["mas713-links"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();

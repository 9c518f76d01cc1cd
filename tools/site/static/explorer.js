// Show the frame that an explorer's sliders point at. The frames are files 0.webp, 1.webp, ...
document.addEventListener("DOMContentLoaded", () => {
  for (const explorer of document.querySelectorAll("figure.explorer")) {
    const picture = explorer.querySelector("img");
    const sliders = [...explorer.querySelectorAll("input[type=range]")];
    const address = (frame) => picture.getAttribute("src").replace(/\d+(?=\.webp$)/, frame);

    explorer.addEventListener("input", () => {
      let frame = 0;
      for (const slider of sliders) {
        const readouts = JSON.parse(slider.dataset.readouts);
        const readout = readouts[slider.valueAsNumber];
        slider.setAttribute("aria-valuetext", readout);
        slider.nextElementSibling.textContent = readout;
        frame = frame * readouts.length + slider.valueAsNumber;
      }
      picture.src = address(frame);
    });

    // Fetch them all at the first touch, so that a drag doesn't wait for the network.
    const fetchAll = () => {
      const length = sliders.reduce((count, slider) => count * (+slider.max + 1), 1);
      explorer.fetched ??= Array.from({ length }, (_, frame) =>
        Object.assign(new Image(), { fetchPriority: "low", src: address(frame) }));
    };
    explorer.addEventListener("focusin", fetchAll);
    explorer.addEventListener("pointerdown", fetchAll);
  }
});

// An enlarged explorer takes the keys wherever the focus is. A clicker sends the page keys.
document.addEventListener("keydown", (event) => {
  const sliders = [...document.querySelectorAll(".explorer.enlarged input")];
  if (!sliders.length || event.altKey || event.ctrlKey || event.metaKey) return;
  const current = Math.max(sliders.indexOf(document.activeElement), 0);
  const along = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 }[event.key];
  const across = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!along && !across) return;
  event.preventDefault();
  const slider = sliders.at((current + (across ?? 0)) % sliders.length);
  slider.focus();
  slider.stepUp(along ?? (sliders.length == 1 ? -across : 0));
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});

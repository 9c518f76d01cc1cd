// The TeX of each display that has ink above or below its box, where it is cut off.
document.fonts.ready.then(() => {
  const pen = document.createElement("canvas").getContext("2d");
  const range = document.createRange();

  function sticksOut(text, box) {
    const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(text.parentElement);
    pen.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    const ink = pen.measureText(text.data);
    range.selectNode(text);
    const baseline = range.getBoundingClientRect().top + ink.fontBoundingBoxAscent;
    return (
      baseline - ink.actualBoundingBoxAscent < box.top ||
      baseline + ink.actualBoundingBoxDescent > box.bottom
    );
  }

  function isClipped(display) {
    const box = display.getBoundingClientRect();
    const texts = document.createTreeWalker(display.querySelector(".katex-html"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
      if (/[^\s\u200b]/.test(texts.currentNode.data) && sticksOut(texts.currentNode, box)) return true;
    return false;
  }

  return [...document.querySelectorAll(".katex-display")]
    .filter((display) => display.checkVisibility() && isClipped(display))
    .map((display) => display.querySelector("annotation").textContent);
});

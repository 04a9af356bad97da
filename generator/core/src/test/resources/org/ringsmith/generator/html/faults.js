// What keeps the open page from being read: one line for each fault.
(() => {
  const LEAST_PIXELS = 9;
  const LEAST_CONTRAST = 4.5;
  const faults = new Set();
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.add("the page scrolls sideways");

  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (rgb) => {
    const [r, g, b] = rgb.map((c) => (c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const background = (element) => {
    const colour = channels(getComputedStyle(element).backgroundColor);
    return colour[3] === 0 ? background(element.parentElement) : colour;
  };
  const boxUnder = (label) => {
    const [x, y] = ["x", "y"].map((name) => Number(label.getAttribute(name)));
    for (let box = label; box; box = box.previousElementSibling) {
      if (box.tagName !== "rect" || box.getAttribute("fill") === "none") continue;
      const [left, top, wide, high] = ["x", "y", "width", "height"].map((name) => Number(box.getAttribute(name)));
      if (x > left && x < left + wide && y > top && y < top + high) return box;
      if (top + high < y) break;
    }
    return null;
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let seen = 0;
  while (texts.nextNode()) {
    const text = texts.currentNode.data.trim();
    const element = texts.currentNode.parentElement;
    range.selectNodeContents(texts.currentNode);
    const place = range.getBoundingClientRect();
    if (!text || place.width === 0) continue;
    seen++;
    const style = getComputedStyle(element);
    const svg = element.closest("svg");
    if (place.left < 0 || place.right > width) faults.add(`off the screen: ${text}`);
    const scale = svg ? svg.getBoundingClientRect().width / svg.viewBox.baseVal.width : 1;
    if (parseFloat(style.fontSize) * scale < LEAST_PIXELS) faults.add(`too small: ${text}`);

    const box = svg && boxUnder(element);
    const behind = box ? channels(getComputedStyle(box).fill) : background(element);
    const opacity = svg ? Number(style.fillOpacity) : 1;
    const ink = channels(svg ? style.fill : style.color).map((c, i) => c * opacity + behind[i] * (1 - opacity));
    const [dark, light] = [ink, behind].map(luminance).sort((a, b) => a - b);
    if ((light + 0.05) / (dark + 0.05) < LEAST_CONTRAST) faults.add(`too faint: ${text}`);
  }
  if (seen === 0) faults.add("the page is empty");
  return [...faults].slice(0, 20);
})();

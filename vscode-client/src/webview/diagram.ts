// Runs inside the diagram's page.
import type { FromPage, ShapeState, ToPage } from "./messages";
import { queueView } from "./queue";

const host = acquireVsCodeApi();

function post(message: FromPage): void {
  host.postMessage(message);
}

function connect(element: SVGElement, { location, atCursor }: ShapeState): void {
  element.classList.toggle("at-cursor", atCursor);
  if (location) {
    element.classList.add("link");
    element.addEventListener("click", () => {
      post({ open: location });
    });
  }
}

const showQueue = queueView(post);
let shown = "";

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if ("queue" in data) {
    shown = "";
    showQueue(data.queue);
    return;
  }
  // Drawing the same again would swallow a click whose button is down.
  const message = JSON.stringify(data);
  if (message === shown) {
    return;
  }
  shown = message;
  if ("notice" in data) {
    document.body.textContent = data.notice;
    return;
  }
  // The server escapes the user's text, and the page's policy would run no script from it.
  document.body.innerHTML = data.svg;
  document.querySelectorAll<SVGElement>("[data-shape]").forEach((element) => {
    connect(element, data.shapes[Number(element.dataset.shape)] ?? { atCursor: false });
  });
  document.querySelector("rect.at-cursor")?.scrollIntoView({ block: "nearest" });
});

post("ready");

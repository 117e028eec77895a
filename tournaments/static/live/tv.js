// The big screen: nothing may scroll or clip, whatever the figures and however many the names.

import "./alerts.js";
import "./awake.js";
import "./keys.js";
import "./timetable.js";
import { watch } from "./night.js";

const BANNER_MS = 12_000;
const TOOLS_MS = 5000;
const SMALLEST = 0.15;

/** @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

/** Shrink an element's type until its content fits. @param {HTMLElement} box */
function fit(box) {
  // Digits are all one width, so a countdown is measured only when it gains or loses one.
  const shape = `${box.clientWidth} ${innerHeight} ${box.textContent.replace(/\d/g, "0")}`;
  if (fitted.get(box) === shape) return;
  fitted.set(box, shape);
  const spills = () =>
    box.scrollWidth > box.clientWidth + 1 ||
    (box.dataset.fit === "box" && box.scrollHeight > box.clientHeight + 1);
  let scale = 1;
  do box.style.setProperty("--fit", String(scale));
  while (spills() && (scale *= 0.95) > SMALLEST);
}

function layOut() {
  const hasBoard = Boolean(document.querySelector('[data-part="board"]').firstElementChild);
  const isReady = document.body.dataset.status === "ready";
  document.body.dataset.layout = hasBoard ? "board" : isReady ? "lobby" : "clock";
  document.querySelectorAll("[data-fit]").forEach(fit);
}
watch(layOut);
addEventListener("resize", layOut);

/** A function that gives the body a class for a while. @param {string} name @param {number} ms */
function briefly(name, ms) {
  let timer = 0;
  return () => {
    document.body.classList.add(name);
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove(name), ms);
  };
}
document.addEventListener("new-level", briefly("new-level", BANNER_MS));
const showTools = briefly("in-use", TOOLS_MS);
for (const sign of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(sign, showTools);

const fullScreen = document.querySelector("[data-full-screen]");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);

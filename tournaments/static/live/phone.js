// The player's page: its tabs, and remembering which name is mine.

import "./alerts.js";
import "./awake.js";
import "./timetable.js";
import { write } from "./face.js";
import { opening, watch } from "./night.js";

const KEY = `homegame.me.${opening.address}`;

function showTab() {
  const tabs = [...document.querySelectorAll(".tabs a")];
  const chosen = tabs.find(({ hash }) => hash === location.hash) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab === chosen);
    document.querySelector(`[data-tab="${tab.hash}"]`).hidden = tab !== chosen;
  }
  document.body.classList.toggle("compact", chosen !== tabs[0]);
  scrollTo(0, 0);
}
addEventListener("hashchange", showTab);
showTab();

const card = document.querySelector("[data-my-seat]");

function drawSeat() {
  const me = document.querySelector(`[data-player="${Number(localStorage.getItem(KEY))}"]`);
  card.hidden = !me;
  if (!me) return;
  write(card.querySelector("[data-seat]"), me.querySelector("small").textContent);
  write(card.querySelector("[data-name]"), me.querySelector("strong").textContent);
}

if (card) {
  watch(drawSeat);
  document.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-player]");
    if (!name) return;
    localStorage.setItem(KEY, name.dataset.player);
    location.hash = "now";
    drawSeat();
  });
}

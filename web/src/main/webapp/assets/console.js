// What every page shares: dialogs, and refreshes that leave a person's work alone.
"use strict";

// <button data-opens="ID"> opens that dialog, and <button data-closes> closes its own.
document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  event.target.closest("[data-closes]")?.closest("dialog").close();
});

// <form data-once> does something that a double click must not do twice.
document.addEventListener("submit", ({ target, submitter }) => {
  if (target.matches("[data-once]")) submitter.disabled = true;
});

// A dialog whose form was refused comes back open.
document.querySelector("dialog[data-open]")?.showModal();

// A live region (layout/live.jte) holds no fields. A refresh keeps its focus, its scrolling and what is unfolded.
const isLive = (event) => event.detail.target.matches("[data-live]");
const shown = new Map();
let restore = () => {};

document.addEventListener("htmx:beforeRequest", (event) => {
  const busy = !getSelection().isCollapsed || document.querySelector("dialog[open]");
  if (isLive(event) && (document.hidden || busy)) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (isLive(event)) document.getElementById("offline").hidden = event.detail.successful === true;
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const region = event.detail.target;
  if (!region.matches("[data-live]") || !event.detail.shouldSwap) return;
  if (shown.get(region.id) === event.detail.serverResponse || document.querySelector("dialog[open]")) {
    event.detail.shouldSwap = false;
    return;
  }
  shown.set(region.id, event.detail.serverResponse);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const kept = [...region.querySelectorAll("details[id], .scroll[id]")]
    .map(({ id, open, scrollTop, scrollLeft }) => ({ id, open, scrollTop, scrollLeft }));
  restore = () => {
    for (const state of kept) Object.assign(document.getElementById(state.id) ?? {}, state);
    if (focused) twin(focused, document.getElementById(region.id))?.focus({ preventScroll: true });
  };
});

document.addEventListener("htmx:afterSwap", () => {
  restore();
  restore = () => {};
});

function twin(old, region) {
  const name = (element) => element.id || element.getAttribute("href") || element.textContent;
  return [...region.querySelectorAll(old.localName)].find((element) => name(element) === name(old));
}

// <time data-relative> says how long ago, or how long until.
const relative = new Intl.RelativeTimeFormat("en");
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function showTimes() {
  if (!getSelection().isCollapsed) return;
  for (const time of document.querySelectorAll("time[data-relative]")) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? [];
    time.textContent = unit ? relative.format(Math.round(seconds / size), unit) : "just now";
  }
}
showTimes();
setInterval(showTimes, 5000);
document.addEventListener("htmx:afterSwap", showTimes);

// Empty filters stay out of the address.
document.querySelector("[data-filters]")?.addEventListener("formdata", ({ formData }) => {
  for (const name of new Set(formData.keys())) {
    if (!formData.getAll(name).some(Boolean)) formData.delete(name);
  }
});

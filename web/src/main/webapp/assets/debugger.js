// Breakpoints, and the line at which a run stands. It builds on editor.js.
"use strict";

// Each is anchored where its step begins, and so moves with the text.
let breakpoints = [];

const beginsAt = (node, anchor) => placeOf(node).row === anchor.row && placeOf(node).column === anchor.column;

function showBreakpoints() {
  editor.session.setBreakpoints(breakpoints.map((anchor) => anchor.row));
  draft["draft.breakpoints"].value = breakpoints.map(({ row, column }) => `${row + 1}:${column + 1}`).join(" ");
  for (const node of byId("diagram").querySelectorAll(".step")) {
    node.classList.toggle("breakpoint", breakpoints.some((anchor) => beginsAt(node, anchor)));
  }
}

function keepBreakpoints(keeps) {
  breakpoints.filter((anchor) => !keeps(anchor)).forEach((anchor) => anchor.detach());
  breakpoints = breakpoints.filter(keeps);
}

function toggleBreakpoint(node) {
  if (!node) return;
  if (breakpoints.some((anchor) => beginsAt(node, anchor))) keepBreakpoints((anchor) => !beginsAt(node, anchor));
  else breakpoints.push(editor.session.doc.createAnchor(placeOf(node).row, placeOf(node).column));
  showBreakpoints();
}

// Typing can push an anchor off its step's first letter, or take the step away.
function settleBreakpoints() {
  const stepOf = (anchor) => nodeAt(anchor, `.step[data-line="${anchor.row + 1}"]`);
  keepBreakpoints(stepOf);
  breakpoints.forEach((anchor) => anchor.setPosition(anchor.row, placeOf(stepOf(anchor)).column));
}

editor.on("guttermousedown", (event) => {
  toggleBreakpoint(nodeAt({ row: event.getDocumentPosition().row, column: 0 }, ".step"));
  event.stop();
});

byId("diagram").addEventListener("click", (event) => {
  if (event.target.matches(".stop")) toggleBreakpoint(event.target.closest(".step"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "F9") toggleBreakpoint(event.target.closest(".step") ?? nodeAt(editor.getCursorPosition(), ".step"));
});

// The run

const isRunning = () => byId("standing")?.hasAttribute("data-open") === true;
const isDebugging = ({ requestConfig }) => requestConfig.path.startsWith("/console/editor/debug");

editor.on("change", () => queueMicrotask(showBreakpoints));

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (isDebugging(detail)) editor.setReadOnly(true);
});

// A check that comes late must not wipe the run's marks from the diagram.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (isRunning() && detail.fragment.querySelector("[data-unmarked]")) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (isDebugging(detail)) {
    const row = (byId("standing")?.dataset.at ?? 0) - 1;
    editor.setReadOnly(isRunning());
    byId("locked").hidden = !isRunning();
    mark("paused", row < 0 ? [] : [new ace.Range(row, 0, row, 1)], "fullLine");
    if (row >= 0 && !editor.isRowFullyVisible(row)) editor.scrollToLine(row, true);
    // A start that failed may have committed all the same.
    byId("live").checked = false;
    if (detail.successful && !byId("standing")) htmx.trigger("#checker", "edited");
    if (document.activeElement === document.body || !document.activeElement.checkVisibility()) {
      [...byId("debug-pane").querySelectorAll("button:enabled")].find((button) => button.checkVisibility())?.focus();
    }
  } else if (detail.successful && detail.elt.id === "checker") {
    const isCurrent = detail.requestConfig.parameters["draft.source"] === editor.getValue();
    if (isCurrent && !byId("problems").querySelector("[data-line]")) settleBreakpoints();
  }
  showBreakpoints();
});

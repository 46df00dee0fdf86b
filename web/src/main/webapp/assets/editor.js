// Joins Ace to the page. The server checks and draws the text, and says where a new step goes.
"use strict";

ace.config.set("useStrictCSP", true);
// A button works from the moment that it is shown.
htmx.config.defaultSettleDelay = 0;

const byId = (id) => document.getElementById(id);
const draft = byId("draft").elements;
const editor = ace.edit("source", {
  value: draft["draft.source"].value,
  useWorker: false, // before the mode, which would start one
  mode: "ace/mode/yaml",
  theme: { cssClass: "ace-lockstep" },
  newLineMode: "unix",
  tabSize: 2,
  wrap: true,
  showPrintMargin: false,
  showFoldWidgets: false,
  enableKeyboardAccessibility: true,
  textInputAriaLabel: "The workflow's source",
});
editor.renderer.setScrollMargin(8, 8);

let deployed = (draft["draft.source"].value = editor.getValue());
const isUnsaved = () => editor.getValue() !== deployed;

editor.on("change", () => {
  draft["draft.source"].value = editor.getValue();
  byId("unsaved").hidden = !isUnsaved();
  byId("outcome").replaceChildren();
  htmx.trigger("#checker", "edited");
});

addEventListener("beforeunload", (event) => {
  if (isUnsaved()) event.preventDefault();
});

// Problems, and the step at the cursor

const placeOf = ({ dataset }) => ({ row: dataset.line - 1, column: dataset.column - 1 });

// The innermost that has begun there. Left of a step on its first line counts as in it.
function nodeAt({ row, column }, selector) {
  const nodes = [...byId("diagram").querySelectorAll(selector)]
    .filter((node) => placeOf(node).row <= row && row < node.dataset.last)
    .sort((a, b) => a.dataset.line - b.dataset.line || a.dataset.column - b.dataset.column);
  const onLine = nodes.filter((node) => placeOf(node).row === row);
  return onLine.findLast((node) => placeOf(node).column <= column) ?? onLine[0] ?? nodes.at(-1);
}

const markers = {};
function mark(style, ranges, type) {
  markers[style]?.forEach((id) => editor.session.removeMarker(id));
  markers[style] = ranges.map((range) => editor.session.addMarker(range, style, type));
}

function markProblems() {
  const problems = [...byId("problems").querySelectorAll("[data-line]")].map((item) => ({
    ...placeOf(item),
    text: item.querySelector(".message").textContent,
    type: "error",
  }));
  editor.session.setAnnotations(problems);
  const word = ({ row, column }) => {
    const length = /^[^\s:,]*/.exec(editor.session.getLine(row).slice(column))[0].length;
    return new ace.Range(row, column, row, column + Math.max(1, length));
  };
  mark("mistake", problems.map(word), "text");
  byId("diagram").classList.toggle("stale", byId("undrawn") !== null);
}

function selectStep() {
  const node = nodeAt(editor.getCursorPosition(), ".node");
  if (node?.classList.contains("selected")) return;
  byId("diagram").querySelector(".selected")?.classList.remove("selected");
  node?.classList.add("selected");
  if (editor.isFocused()) node?.dispatchEvent(new Event("diagram:reveal", { bubbles: true }));
  mark("chosen", node ? [new ace.Range(node.dataset.line - 1, 0, node.dataset.last - 1, 1)] : [], "fullLine");
}

editor.selection.on("changeCursor", selectStep);

document.addEventListener("click", (event) => {
  const placed = event.target.closest("[data-line]");
  if (!placed) return;
  editor.gotoLine(Number(placed.dataset.line), placed.dataset.column - 1);
  // Whoever walks the diagram by keyboard stays in it.
  if (event.isTrusted) editor.focus();
});

// Answers

function complain(message) {
  byId("trouble").textContent = message;
  byId("trouble").hidden = !message;
}

const UNANSWERED = "The server is not answering. Your text is still here.";
const causeIn = (page) => new DOMParser().parseFromString(page, "text/html").querySelector("main .empty p")?.textContent ?? UNANSWERED;

document.addEventListener("htmx:sendError", () => complain(UNANSWERED));
document.addEventListener("htmx:responseError", (event) => complain(causeIn(event.detail.xhr.responseText)));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  complain("");
  if (detail.requestConfig.path.endsWith("/deploy") && byId("outcome").querySelector("[data-address]")) {
    deployed = detail.requestConfig.parameters["draft.source"];
    byId("unsaved").hidden = !isUnsaved();
    history.replaceState(null, "", byId("outcome").querySelector("[data-address]").dataset.address);
  }
  markProblems();
  selectStep();
});

// The palette

async function insertStep(pick) {
  const source = editor.getValue();
  const { row, column } = editor.getCursorPosition();
  const body = new URLSearchParams({ ...pick, "draft.source": source, line: row + 1, column: column + 1 });
  const answer = await fetch(location.origin + "/console/editor/palette/insert", { method: "POST", body });
  if (!answer.ok) return complain(causeIn(await answer.text()));
  const { line, text, step } = await answer.json();
  if (editor.getValue() !== source) return complain("The text changed meanwhile. Choose the step again.");
  editor.session.replace(new ace.Range(line - 1, 0, line - 1, editor.session.getLine(line - 1).length), text + "\n" + step);
  // The sample value is selected, so that typing replaces it.
  const first = editor.session.getLine(line);
  editor.gotoLine(line + 1, first.length);
  if (!pick.subject && first.includes(": ")) editor.selection.selectTo(line, first.indexOf(": ") + 2);
}

document.addEventListener("click", (event) => {
  const pick = event.target.closest("[data-kind], [data-word]")?.dataset;
  if (!pick) return;
  if (editor.getReadOnly()) return complain("Stop the run to change the text.");
  editor.focus();
  if (pick.word) editor.insert(pick.word);
  else insertStep(pick).catch(() => complain(UNANSWERED));
});

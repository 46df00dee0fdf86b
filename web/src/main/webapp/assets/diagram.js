// Brings a diagram's current step into view, and leads from step to step by the arrow keys.
(() => {
  const SMALLEST_SCALE = 0.7;
  const shown = new Map();

  // Scrolls the diagram alone, never the page.
  function reveal(node, centred = false) {
    const view = node.closest(".diagram");
    const outer = view.getBoundingClientRect();
    const inner = node.getBoundingClientRect();
    if (centred || inner.left < outer.left || inner.right > outer.right) {
      view.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      view.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    }
  }

  // A diagram that is drawn again stays where the reader left it, unless the current step has changed.
  function settle() {
    document.querySelectorAll(".diagram").forEach((view, place) => {
      const svg = view.querySelector("svg");
      const last = shown.get(place);
      if (!svg || last?.svg === svg) return;
      // A wide diagram shrinks as far as it stays legible, and scrolls beyond that.
      svg.style.maxWidth = "100%";
      svg.style.minWidth = `${svg.getAttribute("width") * SMALLEST_SCALE}px`;
      const marked = svg.querySelector(".node.failed") ?? svg.querySelector(".node.current");
      const path = marked?.dataset.path;
      const now = { svg, path, left: last?.left ?? 0, top: last?.top ?? 0 };
      shown.set(place, now);
      view.scrollTo(now.left, now.top);
      view.onscroll = () => Object.assign(now, { left: view.scrollLeft, top: view.scrollTop });
      const target = marked ?? (last ? null : svg.querySelector(".node"));
      if (target && (!last || last.path !== path)) reveal(target, !last);
    });
  }

  document.addEventListener("keydown", (event) => {
    const node = event.target.closest?.(".flow .node");
    if (!node) return;
    const nodes = [...node.closest("svg").querySelectorAll(".node")];
    const at = nodes.indexOf(node);
    const to = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: nodes.length - 1 };
    const next = nodes[to[event.key]];
    if (next) {
      node.tabIndex = -1;
      next.tabIndex = 0;
      next.focus({ preventScroll: true });
      reveal(next);
    } else if (event.key === "Enter" || event.key === " ") {
      node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else {
      return;
    }
    event.preventDefault();
  });

  document.addEventListener("diagram:reveal", (event) => reveal(event.target));
  new MutationObserver(settle).observe(document.documentElement, { childList: true, subtree: true });
  settle();
})();

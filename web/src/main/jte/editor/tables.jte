@import dev.lockstep.web.console.pages.Link
@import java.util.List
@param String datasource
@param List<String> names
<div class="stack">
  <p class="hint">${names.isEmpty() ? "This database has no tables of yours yet." : "Open a table to add a step on it, or a column's name."}</p>
  <div>
    @for(var name : names)
      <details hx-get="${Link.to("editor", "palette", "columns").and("table", name).and("datasource", datasource).href()}" hx-trigger="toggle once" hx-target="find div">
        <summary class="mono">${name}</summary>
        <div></div>
      </details>
    @endfor
  </div>
</div>

@import dev.lockstep.core.steps.Steps
@import dev.lockstep.web.console.pages.Link
@import dev.lockstep.web.console.pages.Visit
@import java.util.List
@import java.util.Set
@param Visit visit
@param String source
@param List<String> beans
@param Set<String> datasources
@param String name = null
@param int version = 0
@param String seen = ""
!{var ace = "/webjars/ace-builds/1.41.0/";}
@template.layout.page(visit = visit, title = name == null ? "New workflow" : "Edit " + name, section = "Workflows", wide = true, head = @`
  <link rel="stylesheet" href="${ace}css/ace.css">
  <link rel="stylesheet" href="${visit.asset("diagram.css")}">
  <link rel="stylesheet" href="${visit.asset("editor.css")}">
  <link rel="stylesheet" href="${visit.asset("debugger.css")}">
  <script defer src="${ace}src-min-noconflict/ace.js"></script>
  <script defer src="${ace}src-min-noconflict/mode-yaml.js"></script>
  <script defer src="${visit.asset("diagram.js")}"></script>
  <script defer src="${visit.asset("editor.js")}"></script>
  <script defer src="${visit.asset("debugger.js")}"></script>
`, content = @`
  <div class="heading">
    <div class="row">
      <div id="opened" class="row">@template.editor.opened(name = name, version = version)</div>
      <span id="unsaved" class="badge warn" hidden>not deployed</span>
    </div>
    <button class="primary" hx-post="/console/editor/deploy" hx-include="#draft" hx-target="#outcome" hx-sync="this:drop">Deploy</button>
  </div>
  <div id="outcome" role="status"></div>
  <p id="trouble" class="note bad" role="alert" hidden></p>
  <form id="draft" autocomplete="off" hidden>
    <input type="hidden" name="draft.source" value="${source}">
    <input type="hidden" name="draft.seen" id="seen" value="${seen}">
    <input type="hidden" name="draft.breakpoints">
  </form>
  <div id="checker" hidden hx-post="/console/editor/check" hx-include="#draft, #debug-start" hx-trigger="load, edited delay:250ms" hx-sync="this:replace" hx-swap="none"></div>
  <div class="workbench">
    <section class="card" aria-label="Source">
      <header><div class="row"><h2>Source</h2><span id="locked" class="badge info" hidden>read-only during the run</span></div><span class="hint">Escape, then Tab, leaves the text</span></header>
      <div id="source"></div>
      <div aria-live="polite" id="problems"></div>
    </section>
    <section class="card" aria-label="Diagram">
      <header><h2>Diagram</h2><span class="badge warn when-stale">as it last could be drawn</span></header>
      <div id="diagram" class="diagram"></div>
    </section>
    <section class="card" aria-label="Tools">
      <header>
        <div class="tabs" role="radiogroup" aria-label="Tools">
          <label><input class="unseen" type="radio" name="tab" value="steps" checked>Steps</label>
          <label><input class="unseen" type="radio" name="tab" value="tables" id="tables-tab">Tables</label>
          <label><input class="unseen" type="radio" name="tab" value="beans">Beans</label>
          <label><input class="unseen" type="radio" name="tab" value="debug">Debug</label>
        </div>
      </header>
      <div class="pane" id="steps-pane">
        <div class="stack">
          <p class="hint">A step goes in after the one that the cursor is in.</p>
          <div class="picks">
            @for(var kind : Steps.ALL)
              <button class="small" data-kind="${kind.key()}" title="${kind.syntax().options().get(kind.key()).description()}">${kind.key()}</button>
            @endfor
          </div>
        </div>
      </div>
      <div class="pane" id="tables-pane">
        <form class="field" hx-get="/console/editor/palette/tables" hx-trigger="change, change from:#tables-tab" hx-target="#tables">
          @if(!datasources.isEmpty())
            <label for="datasource">Database</label>
            <select id="datasource" name="datasource">
              <option value="">The engine's own</option>
              @for(var datasource : datasources)<option>${datasource}</option>@endfor
            </select>
          @endif
        </form>
        <div id="tables"></div>
      </div>
      <div class="pane" id="beans-pane">
        <p class="hint">
          @if(beans.isEmpty())
            No step beans are deployed. Methods with <code>@WorkflowStep</code> appear here once their archive is.
          @else
            Choose a bean to add a <code>call</code>.
          @endif
        </p>
        @for(var bean : beans)<button class="entry mono" data-kind="call" data-subject="${bean}">${bean}</button>@endfor
      </div>
      <div class="pane" id="debug-pane">@template.editor.debug.pane()</div>
    </section>
  </div>
`)

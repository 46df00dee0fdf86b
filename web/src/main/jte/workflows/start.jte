@import dev.lockstep.core.language.Definition
@import dev.lockstep.core.language.Outline
@import dev.lockstep.web.console.pages.Refused
@import dev.lockstep.web.console.pages.Link
@import dev.lockstep.web.console.pages.Visit
@param Visit visit
@param Definition definition
@param Refused refused
@param String once
@template.layout.page(visit = visit, title = "Start " + definition.name(), section = "Workflows", head = @`
  <link rel="stylesheet" href="${visit.asset("workflows.css")}">
`, content = @`
  <div class="heading">
    <div>
      <h1>Start ${definition.name()}</h1>
      @if(visit.reads() && definition.description() != null)<p class="wrap">${definition.description()}</p>@endif
    </div>
  </div>
  <form class="card starter" method="post" action="${Link.to("workflows", definition.name(), "start").href()}">
    <div class="body stack">
      @if(refused.is("start"))<p class="note bad" role="alert">${refused.detail()}</p>@endif
      <input type="hidden" name="start.once" value="${once}">
      @template.workflows.fields(fields = definition.input().fields(), id = "input", refused = refused)
      @if(Outline.of(definition.source()).option("key").isEmpty())
        <div class="field">
          <label for="key">Business key <span class="hint">optional; there is one instance for each</span></label>
          <input id="key" name="start.key" value="${refused.form().text("start.key")}">
        </div>
      @elseif(definition.input().fields().isEmpty())
        <p class="muted">This workflow takes no input.</p>
      @endif
    </div>
    <footer class="row end"><button class="primary">Start</button></footer>
  </form>
`)

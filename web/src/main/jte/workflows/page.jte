@import dev.lockstep.core.language.Definition
@import dev.lockstep.runtime.definitions.Versions
@import dev.lockstep.runtime.definitions.Workflow
@import dev.lockstep.runtime.storage.Page
@import dev.lockstep.web.console.pages.Link
@import dev.lockstep.web.console.pages.Visit
@param Visit visit
@param Workflow workflow
@param int version
@param Definition definition
@param String diagram
@param Page<Versions.Version> versions
!{var name = workflow.name();}
@template.layout.page(visit = visit, title = name, section = "Workflows", head = @`
  <link rel="stylesheet" href="${visit.asset("diagram.css")}">
  <link rel="stylesheet" href="${visit.asset("workflows.css")}">
  <script defer src="${visit.asset("diagram.js")}"></script>
`, content = @`
  <div class="heading">
    <div>
      <div class="row"><h1>${name}</h1><span class="badge">version ${version}</span>@template.workflows.state(workflow = workflow)</div>
      @if(definition.description() != null)<p class="wrap">${definition.description()}</p>@endif
    </div>
    <div class="row">
      <a class="button" href="${Link.to("instances").and("workflow", name).href()}">Instances</a>
      @if(visit.authors() || visit.operates())
        <form method="post" action="${Link.to("workflows", name, workflow.isActive() ? "deactivate" : "activate").href()}">
          <button>${workflow.isActive() ? "Deactivate" : "Activate"}</button>
        </form>
      @endif
      @if(visit.authors())<a class="button" href="${Link.to("editor").and("workflow", name).and("version", version).href()}">Edit</a>@endif
      @if(visit.isClient() && workflow.isActive())<a class="button primary" href="${Link.to("workflows", name, "start").href()}">Start an instance</a>@endif
    </div>
  </div>
  @if(version != workflow.version())
    <p class="note info">This is an older version. New instances get <a href="${Link.to("workflows", name).href()}">version ${workflow.version()}</a>.</p>
  @endif
  <div class="columns">
    <section class="card definition">
      <header><h2>Diagram</h2></header>
      <div class="diagram">$unsafe{diagram}</div>
    </section>
    <div class="stack">
      <section class="card">
        <header>
          <h2>Versions</h2>
          @if(workflow.version() > 1)@template.workflows.compare(workflow = workflow, from = Math.max(1, version - 1), to = Math.max(2, version))@endif
        </header>
        <table>
          <tbody>
            @for(var each : versions.items())
              <tr>
                <th scope="row" class="nowrap">
                  @if(each.number() == version)Version ${version}@else<a href="${Link.to("workflows", name).and("version", each.number()).href()}">Version ${each.number()}</a>@endif
                </th>
                <td>@template.parts.time(at = each.deployedAt())</td>
                <td class="wrap">${each.deployedBy()}</td>
                <td class="number">@if(each.number() > 1)<a href="${Link.to("workflows", name, "difference").and("to", each.number()).href()}">Changes</a>@endif</td>
              </tr>
            @endfor
          </tbody>
        </table>
        @if(versions.next() != null)<footer><a href="${Link.to("workflows", name).and("version", version).and("after", versions.next()).href()}">Older versions</a></footer>@endif
      </section>
      <section class="card definition">
        <header><h2>Source</h2></header>
        <pre class="body scroll" tabindex="0">${definition.source()}</pre>
      </section>
    </div>
  </div>
`)

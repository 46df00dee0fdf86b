@import dev.lockstep.runtime.definitions.Versions
@import dev.lockstep.runtime.definitions.Workflow
@import dev.lockstep.runtime.storage.Page
@import dev.lockstep.web.console.pages.Link
@import dev.lockstep.web.console.pages.Visit
@import java.util.Map
@param Visit visit
@param Page<Workflow> page
@param Map<String, Versions.Version> newest
@template.layout.page(visit = visit, title = "Workflows", section = "Workflows", content = @`
  <div class="heading">
    <h1>Workflows</h1>
    @if(visit.authors())<a class="button primary" href="/console/editor">New workflow</a>@endif
  </div>
  @if(page.items().isEmpty())
    <div class="card empty">
      <h2>No workflows yet</h2>
      <p>Write one in the editor, deploy a file with <code>lockstep deploy</code>, or try an example from the <a href="/console">overview</a>.</p>
    </div>
  @else
    <div class="card scroll">
      <table>
        <thead><tr><th>Workflow</th><th>State</th><th class="number">Version</th><th class="optional">Deployed</th><th class="optional">By</th><th><span class="unseen">Links</span></th></tr></thead>
        <tbody>
          @for(var workflow : page.items())
            !{var version = newest.get(workflow.name());}
            <tr>
              <th scope="row" class="wrap"><a href="${Link.to("workflows", workflow.name()).href()}">${workflow.name()}</a></th>
              <td>@template.workflows.state(workflow = workflow)</td>
              <td class="number">${version.number()}</td>
              <td class="optional">@template.parts.time(at = version.deployedAt())</td>
              <td class="optional wrap">${version.deployedBy()}</td>
              <td>
                <div class="row end">
                  <a class="button small" href="${Link.to("instances").and("workflow", workflow.name()).href()}">Instances</a>
                  @if(visit.authors())<a class="button small" href="${Link.to("editor").and("workflow", workflow.name()).href()}">Edit</a>@endif
                </div>
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
      @if(page.next() != null)<footer><a href="${Link.to("workflows").and("after", page.next()).href()}">Next page</a></footer>@endif
    </div>
  @endif
`)

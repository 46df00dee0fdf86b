@import dev.lockstep.runtime.tasks.Task
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param dev.lockstep.runtime.storage.Page<Task> page
@param boolean mine
@param String instance
@param String after
!{String title = mine ? "My tasks" : instance != null ? "Tasks of one instance" : "Open tasks";}
@template.layout.page(visit = visit, title = title, section = "My tasks", content = @`
  <div class="heading">
    <div><h1>${title}</h1><p>${mine ? "Those that you can answer now, newest first." : "Whoever they are for, newest first."}</p></div>
    @if(visit.isClient())
      <nav class="switch" aria-label="Whose tasks">
        <a href="/console/tasks" aria-current="${mine ? "page" : null}">Mine</a>
        <a href="/console/tasks?all=true" aria-current="${mine || instance != null ? null : "page"}">Everyone's</a>
      </nav>
    @endif
  </div>
  @template.layout.live(visit = visit, seconds = 10, on = after == null, content = @`
    <section class="card">
      @if(page.items().isEmpty())
        <div class="empty"><h2>${mine ? "Nothing is waiting for you" : "No open tasks"}</h2><p>A task appears here when a workflow asks a person for something.</p></div>
      @else
        <div class="scroll"><table>
          <thead><tr><th>Task</th><th class="optional">Workflow</th><th>For</th><th class="optional number">Opened</th></tr></thead>
          <tbody>
            @for(Task each : page.items())
              !{Item task = new Item(each.toValue());}
              <tr>
                <th scope="row" class="wrap"><a href="${Link.to("tasks", each.id()).href()}">${Show.cut(task.text("title"), 160)}</a></th>
                <td class="optional wrap">${task.text("workflow")}</td>
                <td class="wrap">@template.tasks.audience(task = task)</td>
                <td class="optional number muted">@template.parts.time(at = task.time("createdAt"))</td>
              </tr>
            @endfor
          </tbody>
        </table></div>
      @endif
      @template.parts.pager(first = Link.to("tasks").and("instance", instance).and("all", mine ? null : "true"), after = after, next = page.next())
    </section>
  `)
`)

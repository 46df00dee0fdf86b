@import dev.lockstep.core.values.Field
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param Item task
@param java.util.List<Field> fields
@param String objection
@param Refused refused
!{String base = Link.to("tasks", task.text("id")).href();}
@template.layout.page(visit = visit, title = Show.cut(task.text("title"), 80), section = "My tasks", content = @`
  <div class="heading">
    <div><h1>${Show.cut(task.text("title"), 500)}</h1><p>From the workflow ${task.text("workflow")}</p></div>
    @if(visit.operates())
      <div class="row">
        <button data-opens="reassign">Reassign…</button>
        @template.parts.dialog(action = "reassign", base = base, refused = refused, title = "Reassign", submit = "Reassign", reason = false,
          about = "Give a user, a group or both. Any claim ends.", fields = @`
          <div class="field"><label for="reassign-user">User</label><input id="reassign-user" name="assignee" value="${refused.typed("reassign", "assignee", task.text("assignee"))}"></div>
          <div class="field"><label for="reassign-group">Group</label><input id="reassign-group" name="group" value="${refused.typed("reassign", "group", task.text("group"))}"></div>
        `)
      </div>
    @endif
  </div>
  <div class="columns">
    <section class="card">
      <header><h2>Your answer</h2></header>
      <form class="body stack" method="post" action="${base}/complete" novalidate>
        @if(objection != null)
          <p class="note">${objection}</p>
          @if(visit.operates())<p class="hint">To change whom this task is for, use <em>Reassign</em> at the top of the page.</p>@endif
        @elseif(refused.is("complete") && !refused.detail().isEmpty())
          <p class="note bad" role="alert">${refused.detail()}</p>
        @endif
        @for(int i = 0; i < fields.size(); i++)
          @template.tasks.field(field = fields.get(i), id = "field-" + i, refused = refused, disabled = objection != null)
        @endfor
        @if(objection == null)
          @if(fields.isEmpty())<p class="muted">There is nothing to fill in.</p>@endif
          <div class="row">
            <button class="primary">Complete</button>
            @if(!task.has("claimedBy"))<button formaction="${base}/claim">Claim</button><span class="hint">A claim keeps others off the task.</span>@endif
          </div>
        @endif
      </form>
    </section>
    <div class="stack">
      @if(task.has("with") && !task.item("with").members().isEmpty())
        <section class="card"><header><h2>Details</h2></header>@template.parts.values(values = task.item("with"))</section>
      @endif
      <section class="card">
        <header><h2>About</h2></header>
        <dl class="body facts">
          <dt>For</dt><dd>@template.tasks.audience(task = task)</dd>
          @if(!task.texts("exclude").isEmpty())<dt>Not for</dt><dd>${Show.cut(String.join(", ", task.texts("exclude")), 500)}</dd>@endif
          <dt>Opened</dt><dd>@template.parts.moment(at = task.time("createdAt"))</dd>
          @if(visit.reads())
            <dt>Instance</dt><dd><a href="${Link.to("instances", task.text("instance")).href()}">${Show.shortId(task.text("instance"))}</a> <span class="muted">at</span> <code>${task.text("step")}</code></dd>
          @endif
        </dl>
      </section>
    </div>
  </div>
`)

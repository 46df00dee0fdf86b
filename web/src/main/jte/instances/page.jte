@import dev.lockstep.runtime.instances.*
@import dev.lockstep.runtime.storage.Page
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param Item instance
@param String diagram
@param Page<Entry> history
@param String after
@param Page<Instance> children
@param int newest
@param boolean ended
@param String refresh
@param Refused refused
!{String id = instance.text("id");}
!{String name = instance.has("key") ? instance.text("key") : Show.shortId(id);}
@template.layout.page(visit = visit, title = instance.text("workflow") + " " + Show.cut(name, 60), section = "Instances", head = @`
  <link rel="stylesheet" href="${visit.asset("diagram.css")}">
  <script defer src="${visit.asset("diagram.js")}"></script>
`, content = @`
  <%-- The form that was refused may no longer be on offer, so its dialog cannot be relied on to say why. --%>
  @if(!refused.detail().isEmpty())<p class="note bad" data-unless-dialog>${refused.detail()}</p>@endif
  @template.layout.live(visit = visit, from = refresh, on = refresh != null, seconds = 2, content = @`
    <div class="heading">
      <div>
        <h1>@if(!instance.has("key"))${instance.text("workflow")} @endif${name} <span id="status" class="badge ${instance.text("status")}">${instance.text("status")}</span></h1>
        <p>
          <a href="${Link.to("workflows", instance.text("workflow")).and("version", instance.text("version")).href()}">${instance.text("workflow")}</a>, version ${instance.text("version")}
          · started by ${instance.text("startedBy")} @template.parts.time(at = instance.time("startedAt"))
        </p>
      </div>
      @if(visit.operates() && !ended)@template.instances.actions(instance = instance, refused = refused, newest = newest)@endif
    </div>
    @template.instances.situation(instance = instance)
    <div class="columns instance">
      <div class="stack">
        <section class="card">
          <header><h2>Steps</h2><p class="legend"><span class="ok">Done</span><span class="reached" title="Begun, and not known to have completed">Reached</span><span class="info">Current</span><span class="bad">Failed</span></p></header>
          <div class="diagram">$unsafe{diagram}</div>
        </section>
        @if(!children.items().isEmpty())
          <section class="card">
            <header><h2>Children</h2>@if(children.next() != null)<a href="${Link.to("instances").and("parent", id).href()}">All of them</a>@endif</header>
            @template.instances.table(instances = children.items())
          </section>
        @endif
        <section class="card">
          <header><h2>About</h2><a href="/api/instances/${id}">As JSON</a></header>
          <dl class="body facts">
            <dt>Id</dt><dd><code>${id}</code></dd>
            <dt>Started</dt><dd>${Show.time(instance.time("startedAt"))}</dd>
            @if(instance.has("parent"))<dt>Parent</dt><dd><a href="${Link.to("instances", instance.text("parent")).href()}">${Show.shortId(instance.text("parent"))}</a></dd>@endif
            !{Item labels = instance.item("labels");}
            @if(!labels.members().isEmpty())
              <dt>Labels</dt>
              <dd class="row">
                @for(String label : labels.members().keySet())
                  <a class="tag" href="${Link.to("instances").and("label", Show.cut(label + ":" + labels.text(label), 600)).href()}">${Show.cut(label + ": " + labels.text(label), 80)}</a>
                @endfor
              </dd>
            @endif
          </dl>
        </section>
      </div>
      <div class="stack">
        @if(!instance.item("output").members().isEmpty())
          <section id="output" class="card"><header><h2>Output</h2></header>@template.parts.values(values = instance.item("output"))</section>
        @endif
        <section id="variables" class="card">
          <header><h2>Variables</h2></header>
          @template.parts.values(values = instance.item("variables"), none = instance.has("variables") ? "None." : "The saved state cannot be read.")
        </section>
        <section id="history" class="card">
          <header><h2>History</h2><span class="hint">Newest first, in UTC</span></header>
          @template.instances.timeline(entries = history.items())
          @if(after != null || history.next() != null)
            <footer>
              <span>@if(after != null)<a href="${Link.to("instances", id).href()}#history">← Newest</a>@endif</span>
              @if(history.next() != null)
                <span class="row">
                  <a rel="next" href="${Link.to("instances", id).and("after", history.next()).href()}#history">Older →</a>
                  <span class="muted" aria-hidden="true">·</span>
                  <a href="${Link.to("instances", id).and("after", history.items().size() + 1).href()}#history">Oldest</a>
                </span>
              @endif
            </footer>
          @endif
        </section>
      </div>
    </div>
  `)
`)

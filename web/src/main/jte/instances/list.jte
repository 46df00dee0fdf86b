@import dev.lockstep.core.interpreter.Status
@import dev.lockstep.runtime.instances.Instance
@import dev.lockstep.runtime.storage.Page
@import dev.lockstep.web.console.pages.*
@import java.util.List
@param Visit visit
@param jakarta.ws.rs.core.MultivaluedMap<String, String> query
@param Link first
@param List<String> workflows
@param Page<Instance> page
@param String problem
!{boolean filtered = first.href().contains("?");}
!{List<String> labels = query.getOrDefault("label", List.of("")).stream().limit(10).toList();}
@template.layout.page(visit = visit, title = "Instances", section = "Instances", content = @`
  <div class="heading">
    <h1>Instances</h1>
    @if(visit.operates() && filtered && problem == null && !page.items().isEmpty())
      <a class="button" href="${Link.to("bulk", "new", "faulted".equals(query.getFirst("status")) ? "retry" : "migrate").filteredBy(query).href()}">Change all that match…</a>
    @endif
  </div>
  <form class="card filters" action="/console/instances" role="search" data-filters>
    <div class="field"><label for="key">Key</label><input id="key" name="key" value="${query.getFirst("key")}"></div>
    <div class="field"><label for="workflow">Workflow</label><input id="workflow" name="workflow" list="workflows" value="${query.getFirst("workflow")}"></div>
    <div class="field narrow"><label for="version">Version</label><input id="version" name="version" inputmode="numeric" value="${query.getFirst("version")}"></div>
    <div class="field">
      <label for="status">Status</label>
      <select id="status" name="status">
        <option value="">Any</option>
        @for(Status status : Status.values())<option selected="${status.label().equals(query.getFirst("status"))}">${status.label()}</option>@endfor
      </select>
    </div>
    @for(int i = 0; i < labels.size(); i++)
      <div class="field"><label for="label-${i}">Label</label><input id="label-${i}" name="label" placeholder="name:value" value="${labels.get(i)}"></div>
    @endfor
    <div class="field"><label for="error">Error</label><input id="error" name="error" value="${query.getFirst("error")}"></div>
    <div class="field"><label for="step">Step</label><input id="step" name="step" value="${query.getFirst("step")}"></div>
    @if(query.containsKey("parent"))
      <div class="field"><label for="parent">Parent</label><input id="parent" name="parent" value="${query.getFirst("parent")}"></div>
    @endif
    @if(query.containsKey("group"))
      <div class="field"><label for="group">Group of faults</label><input id="group" name="group" value="${query.getFirst("group")}"></div>
    @endif
    <div class="row"><button class="primary">Search</button>@if(filtered)<a class="button" href="/console/instances">Clear</a>@endif</div>
    <datalist id="workflows">@for(String name : workflows)<option value="${name}"></option>@endfor</datalist>
  </form>
  @if(problem != null)
    <p class="note bad" role="alert">${problem}</p>
  @else
    <section class="card">
      @if(page.items().isEmpty())
        <div class="empty">
          <h2>${filtered ? "No instance matches" : "No instances yet"}</h2>
          <p>${filtered ? "Every filter must hold, and a key must match exactly." : "An instance is one run of a workflow. It appears here as soon as it starts."}</p>
        </div>
      @else
        @template.instances.table(instances = page.items())
      @endif
      @template.parts.pager(first = first, after = query.getFirst("after"), next = page.next())
    </section>
  @endif
`)

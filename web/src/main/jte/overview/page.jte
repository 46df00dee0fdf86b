@import dev.lockstep.core.interpreter.Status
@import dev.lockstep.runtime.overview.*
@import dev.lockstep.web.console.pages.*
@import java.util.List
@param Visit visit
@param Counts counts
@param boolean day
@param List<Activity.Bucket> buckets
@param List<Item> nodes
!{List<String> workflows = counts.byWorkflow().keySet().stream()
    .sorted(java.util.Comparator.comparingLong((String name) -> -counts.of(name, Status.FAULTED))
        .thenComparingLong(name -> -counts.byWorkflow().get(name).values().stream().mapToLong(n -> n).sum()))
    .limit(25).toList();}
@template.layout.page(visit = visit, title = "Overview", section = "Overview", content = @`
  @template.layout.live(visit = visit, seconds = 5, content = @`
    <div class="heading"><h1>Overview</h1><p>${Show.count(counts.total(), "instance")}, counted @template.parts.time(at = counts.at())</p></div>
    <div class="tiles">
      @for(Status status : List.of(Status.RUNNING, Status.WAITING, Status.SUSPENDED))
        @template.overview.tile(label = status.label(), number = counts.of(status), href = "/console/instances?status=" + status.label())
      @endfor
      @template.overview.tile(label = "faulted", number = counts.of(Status.FAULTED), href = "/console/faults", alarm = "bad")
      @template.overview.tile(label = "overdue timers", number = counts.overdue(), href = "#nodes", alarm = "warn")
      @template.overview.tile(label = "dead letters", number = counts.deadLetters(), href = "/console/dead-letters", alarm = "warn")
    </div>
    @template.overview.throughput(buckets = buckets, day = day)
    <section class="card">
      <header>
        <h2>By workflow</h2>
        @if(counts.byWorkflow().size() > workflows.size())<span class="hint">The ${workflows.size()} of ${Show.number(counts.byWorkflow().size())} with the most faults, then instances</span>@endif
      </header>
      @if(workflows.isEmpty())
        <div class="empty"><p>Nothing has been started yet. Choose a <a href="/console/workflows">workflow</a> to start, or try the <a href="/console/examples">examples</a>.</p></div>
      @else
        <div id="by-workflow" class="scroll"><table>
          <thead><tr><th>Workflow</th>@for(Status status : Status.values())<th class="number">${Show.capital(status.label())}</th>@endfor</tr></thead>
          <tbody>
            @for(String workflow : workflows)
              !{Link all = Link.to("instances").and("workflow", workflow);}
              <tr>
                <th scope="row" class="nowrap"><a href="${all.href()}">${workflow}</a></th>
                @for(Status status : Status.values())
                  !{long count = counts.of(workflow, status);}
                  <td class="number">@if(count == 0)<span class="muted">–</span>@else<a class="${status == Status.FAULTED ? "badge bad" : "plain"}" href="${all.and("status", status.label()).href()}">${Show.number(count)}</a>@endif</td>
                @endfor
              </tr>
            @endfor
          </tbody>
        </table></div>
      @endif
    </section>
    <section id="nodes" class="card">
      <header><h2>Nodes</h2>@if(counts.overdue() > 0)<span class="hint">Work is over ${Counts.GRACE.toSeconds()} s late. The nodes are behind, or one has gone.</span>@endif</header>
      <table>
        <thead><tr><th>Name</th><th>Status</th><th class="optional">Started</th><th class="number">Last heartbeat</th></tr></thead>
        <tbody>
          @for(Item node : nodes)
            !{String status = node.text("status");}
            <tr>
              <th scope="row" class="wrap">${node.text("name")}</th>
              <td><span class="badge ${status.equals("up") ? "ok" : status.equals("silent") ? "bad" : ""}">${status}</span></td>
              <td class="optional muted">@template.parts.time(at = node.time("startedAt"))</td>
              <td class="number muted">@template.parts.time(at = node.time("seenAt"))</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </section>
  `)
`)

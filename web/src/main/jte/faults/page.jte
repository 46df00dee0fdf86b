@import dev.lockstep.runtime.bulk.*
@import dev.lockstep.runtime.overview.Faults
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param Faults faults
@param dev.lockstep.runtime.storage.Page<BulkJob> jobs
@param String after
@template.layout.page(visit = visit, title = "Faults", section = "Faults", content = @`
  @template.layout.live(visit = visit, seconds = 5, content = @`
    <div class="heading">
      <div><h1>Faults</h1><p>Instances that wait for an operator, by step and cause.</p></div>
      <p>${Show.count(faults.total(), "instance")}, counted @template.parts.time(at = faults.at())</p>
    </div>
    <section class="card">
      @if(faults.groups().isEmpty())
        <div class="empty"><h2>No faults</h2><p>An instance comes here when a step fails and its workflow does not catch the error.</p></div>
      @else
        <ul class="faults">
          @for(Faults.Group group : faults.groups())
            !{var filter = Filters.toValue(group.filter());}
            <li>
              <a class="badge bad" href="${Link.to("instances").filteredBy(filter).href()}">${Show.count(group.count(), "instance")}</a>
              <div class="wrap">
                <h2>${Show.cut(group.errorType(), 120)} <span class="hint">in ${group.workflow()} v${group.version()}@if(group.step() != null), at <code>${group.step()}</code>@endif</span></h2>
                <a class="plain" href="${Link.to("instances", group.newest()).href()}" title="Open the newest of them">${group.message().isEmpty() ? "The newest of them" : Show.cut(group.message(), 240)}</a>
              </div>
              @if(visit.operates())
                <div class="row">
                  <a class="button small" href="${Link.to("bulk", "new", "retry").filteredBy(filter).href()}">Retry all…</a>
                  <a class="button small" href="${Link.to("bulk", "new", "migrate").filteredBy(filter).href()}">Migrate all…</a>
                </div>
              @endif
            </li>
          @endfor
        </ul>
        @if(faults.groups().size() == Faults.MOST_GROUPS)<footer class="muted">Only ${Faults.MOST_GROUPS} groups are shown.</footer>@endif
      @endif
    </section>
    @if(!jobs.items().isEmpty())
      <section class="card">
        <header><h2>Bulk jobs</h2></header>
        <div id="jobs" class="scroll"><table>
          <thead><tr><th>Job</th><th class="optional">Workflow</th><th>Status</th><th class="number">Done</th><th class="optional number">Started</th></tr></thead>
          <tbody>
            @for(BulkJob job : jobs.items())
              <tr>
                <th scope="row"><a href="${Link.to("bulk", job.id()).href()}">${Show.capital(job.request().action().label())}@if(job.request().dryRun()) (dry run)@endif</a></th>
                <td class="optional wrap">${job.request().filter().workflow()}</td>
                <td><span class="badge ${job.status().label()}">${job.status().label()}</span></td>
                <td class="number">${Show.number(job.done())} of ${Show.number(job.matched())}</td>
                <td class="optional number muted">by ${job.createdBy()} @template.parts.time(at = job.createdAt())</td>
              </tr>
            @endfor
          </tbody>
        </table></div>
        @template.parts.pager(first = Link.to("faults"), after = after, next = jobs.next())
      </section>
    @endif
  `)
`)

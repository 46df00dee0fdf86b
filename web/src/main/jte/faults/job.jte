@import dev.lockstep.runtime.bulk.*
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param BulkJob job
@param java.util.List<BulkJob.Refused> refusals
!{BulkRequest request = job.request();}
!{boolean dry = request.dryRun();}
!{String base = Link.to("bulk", job.id()).href();}
!{String title = (dry ? "Dry run: " : "Bulk ") + request.action().label() + (request.version() == null ? "" : " to version " + request.version());}
!{boolean ends = request.action() == Action.CANCEL || request.action() == Action.TERMINATE;}
@template.layout.page(visit = visit, title = title, section = "Faults", content = @`
  @template.layout.live(visit = visit, seconds = 1, on = !job.isEnded(), content = @`
    <div class="heading">
      <div>
        <h1>${title} <span id="status" class="badge ${job.status().label()}">${job.status().label()}</span></h1>
        <p>Started by ${job.createdBy()} @template.parts.time(at = job.createdAt())@if(dry) · a dry run changes nothing@endif</p>
      </div>
      @if(visit.operates() && !job.isEnded())
        <form method="post" action="${base}/stop"><button class="danger">Stop</button></form>
      @elseif(visit.operates() && dry && job.done() > 0)
        <form method="post" action="${base}/run" data-once><button class="primary ${ends ? "danger" : ""}">${Show.capital(request.action().label())} all that match now</button></form>
      @endif
    </div>
    <section class="card"><div class="body stack">
      @if(job.status() == BulkJob.State.LISTING)
        <label class="field">Finding the instances: ${Show.number(job.matched())} so far<progress></progress></label>
      @else
        <label class="field">${Show.number(job.handled())} of ${Show.count(job.matched(), "instance")}<progress max="${Math.max(1, job.matched())}" value="${job.handled()}"></progress></label>
      @endif
      <dl class="facts">
        <dt>${dry ? "Would be done" : "Done"}</dt><dd id="done"><strong>${Show.number(job.done())}</strong></dd>
        <dt>${dry ? "Would be refused" : "Refused"}</dt><dd><strong>${Show.number(job.refused())}</strong></dd>
        <dt>Skipped</dt><dd><strong>${Show.number(job.skipped())}</strong> <span class="hint">no longer matched, or needed no change</span></dd>
        <dt>Instances</dt><dd class="row">@template.faults.filter(filter = Filters.toValue(request.filter()))</dd>
        @if(!request.set().isEmpty())<dt>Sets</dt><dd><pre>${Pretty.of(request.set())}</pre></dd>@endif
        @if(request.skip())<dt>Failed step</dt><dd>Skipped</dd>@endif
        @if(request.reason() != null)<dt>Reason</dt><dd>${request.reason()}</dd>@endif
      </dl>
      @if(request.action() == Action.RETRY)
        <p class="note">
          “Done” counts the retries that ${dry ? "would be" : "were"} accepted, not those that succeed: an instance can fault again.
          @if(!dry)See <a href="${Link.to("instances").filteredBy(Filters.toValue(request.filter())).href()}">the instances that match now</a>, and <a href="/console/faults">Faults</a> for any that failed in another way.@endif
        </p>
      @endif
    </div></section>
    @if(!refusals.isEmpty())
      <section class="card">
        <header><h2>Refused</h2>@if(job.refused() > refusals.size())<span class="hint">The first ${refusals.size()}</span>@endif</header>
        <table class="refusals"><tbody>
          @for(String reason : refusals.stream().map(BulkJob.Refused::reason).distinct().toList())
            <tr><td>
              <p class="wrap">${Show.cut(reason, 600)}</p>
              <div class="row">
                @for(BulkJob.Refused each : refusals.stream().filter(other -> other.reason().equals(reason)).toList())
                  <a class="tag" href="${Link.to("instances", each.instance()).href()}">${each.key() == null ? Show.shortId(each.instance().toString()) : Show.cut(each.key(), 30)}</a>
                @endfor
              </div>
            </td></tr>
          @endfor
        </tbody></table>
      </section>
    @endif
  `)
`)

@import dev.lockstep.web.console.pages.*
@import java.util.List
@param Item instance
!{List<Item> all = instance.items("waitingFor");}
!{List<Item> waits = all.stream().limit(8).toList();}
!{int moreWaits = all.size() - waits.size();}
!{String status = instance.text("status");}
!{Item error = instance.item("error");}
<section id="situation" class="note situation ${status}">
  @if(status.equals("faulted"))
    <h2>Failed@if(error.has("step")) at <code>${error.text("step")}</code>@endif, and waits for an operator</h2>
  @elseif(status.equals("suspended"))
    <h2>Suspended: nothing happens until it is resumed</h2>
  @elseif(status.equals("running"))
    <h2>Running</h2>
  @elseif(status.equals("waiting"))
    <h2>Waiting for</h2>
  @else
    <h2>${Show.capital(status)}</h2>
    @if(instance.has("endedAt"))<p>At @template.parts.moment(at = instance.time("endedAt"))</p>@endif
  @endif
  @if(instance.has("error"))
    <p><strong>${Show.cut(error.text("type"), 200)}</strong>: ${Show.cut(error.text("message"), 4000)}</p>
    @if(error.has("data"))<details id="error-data"><summary>The error's data</summary><pre>${Pretty.of(error.value("data"))}</pre></details>@endif
  @endif
  @if(!waits.isEmpty())
    @if(!status.equals("waiting"))<p class="muted">It is also waiting for:</p>@endif
    <ul>
      @for(Item wait : waits)
        !{String type = wait.text("type");}
        <li>
          @if(type.equals("timer"))
            A timer, until @template.parts.moment(at = wait.time("until"))
          @elseif(type.equals("message"))
            The message <strong>${Show.cut(wait.text("name"), 200)}</strong>@if(wait.has("correlation")), correlated by <strong>${wait.text("correlation")}</strong>@endif
          @elseif(type.equals("reply"))
            A reply to its request on <strong>${wait.text("queue")}</strong>
          @elseif(type.equals("child"))
            Its child <a href="${Link.to("instances", wait.text("instance")).href()}">${wait.text("workflow")}</a>
          @elseif(type.equals("task"))
            The task <a href="${Link.to("tasks").and("instance", instance.text("id")).href()}">${Show.cut(wait.text("title"), 200)}</a>
          @elseif(type.equals("call"))
            The step bean <strong>${wait.text("bean")}</strong>
          @elseif(type.equals("http"))
            An answer from <strong>${wait.has("endpoint") ? wait.text("endpoint") : "an HTTP call"}</strong>
          @else
            The engine (${wait.text("reason")})@if(wait.has("until")), which tries again at @template.parts.moment(at = wait.time("until"))@endif
          @endif
          @if(wait.has("step"))<span class="muted">· <code>${wait.text("step")}</code></span>@endif
        </li>
      @endfor
      @if(moreWaits > 0)<li>And ${Show.number(moreWaits)} more</li>@endif
    </ul>
  @endif
</section>

@import dev.lockstep.runtime.instances.Entry
@import dev.lockstep.web.console.pages.Show
@param java.util.List<Entry> entries
!{String day = "";}
<ol class="timeline">
  @for(Entry entry : entries)
    !{String[] time = Show.time(entry.at()).split(" ");}
    @if(!time[0].equals(day))
      !{day = time[0];}
      <li class="day">${day}</li>
    @endif
    !{boolean step = entry.type().equals("step") && entry.message() != null;}
    <li class="${entry.type().equals("faulted") ? "bad" : entry.type().equals("completed") ? "ok" : entry.actor() != null ? "info" : null}">
      <time datetime="${entry.at().toString()}" title="Entry ${Show.number(entry.seq())}, ${entry.at().toString()}">${time[1]}</time>
      <div>
        <strong>${step ? entry.message() : entry.type()}</strong>
        @if(entry.actor() != null)<span>by ${entry.actor()}</span>@endif
        @if(entry.step() != null)<code class="muted">${entry.step()}</code>@endif
        @if(!step && entry.message() != null)<p>${Show.cut(entry.message(), 2000)}</p>@endif
      </div>
    </li>
  @endfor
</ol>

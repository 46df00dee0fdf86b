@import dev.lockstep.web.console.editor.Standing
@import dev.lockstep.web.console.pages.Pretty
@import dev.lockstep.web.console.pages.Show
@param dev.lockstep.runtime.debug.DebugView run
!{int shown = Math.min(100, run.events().size());}
<section id="events">
  <h3>Writes, sends and logs <span class="hint">newest first</span></h3>
  @if(shown == 0)<p class="hint">None so far.</p>@endif
  @for(int i = 1; i <= shown; i++)
    !{var event = run.events().get(run.events().size() - i);}
    !{var fate = Standing.fate(event, run.live());}
    <details open="${i <= 3 && event.detail() != null}">
      <summary>
        <strong>${event.type()}</strong> ${event.message() == null ? "" : Show.cut(event.message(), 500)}
        @if(!fate.isEmpty())<span class="badge ${fate.equals("committed") ? "ok" : "warn"}">${fate}</span>@endif
      </summary>
      <code class="muted">${event.step()}</code>
      @if(event.detail() != null)<pre class="sample">${Pretty.of(event.detail())}</pre>@endif
    </details>
  @endfor
  @if(shown < run.events().size())<p class="hint">Only the latest ${shown} are shown.</p>@endif
</section>

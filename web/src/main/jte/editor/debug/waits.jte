@import dev.lockstep.web.console.editor.Awaited
@import dev.lockstep.web.console.pages.Pretty
@import dev.lockstep.web.console.pages.Refused
@import dev.lockstep.web.console.pages.Show
@param java.util.List<Awaited> waits
@param String at
!{int most = 20;}
@for(var wait : waits.stream().filter(each -> !each.type().equals("timer")).limit(most).toList())
  !{var id = "wait-" + wait.number();}
  <div class="awaited stack">
    <h3 class="wrap">${Show.cut(wait.title(), 300)}</h3>
    @if(!wait.asked().isEmpty())<pre class="sample">${Pretty.of(wait.asked())}</pre>@endif
    <form class="stack" autocomplete="off" hx-post="${at}answer">
      <input type="hidden" name="run.wait" value="${wait.number()}">
      @if(wait.type().equals("task"))
        @template.workflows.fields(fields = wait.fields(), id = id, refused = Refused.NONE)
      @else
        <div class="field">
          <label for="${id}">Its answer, as JSON</label>
          <textarea id="${id}" class="mono" name="run.body" rows="2">${wait.type().equals("http") ? "{\"status\": 200, \"body\": {}}" : ""}</textarea>
        </div>
      @endif
      <div><button class="small primary">Answer</button></div>
    </form>
    @if(!wait.type().equals("task") && !wait.type().equals("message"))
      <details>
        <summary>Or let it fail</summary>
        <form class="stack" autocomplete="off" hx-post="${at}fail">
          <input type="hidden" name="run.wait" value="${wait.number()}">
          <input class="mono" name="run.type" aria-label="The error's type" placeholder="type, such as http.failed" required>
          <input name="run.message" aria-label="The error's message" placeholder="message">
          <label class="check"><input type="checkbox" name="run.unknown">It may have been done all the same</label>
          <div><button class="small">Fail</button></div>
        </form>
      </details>
    @endif
  </div>
@endfor
!{var timer = Awaited.earliestTimer(waits);}
@if(timer != null)
  <div class="awaited stack">
    <h3 class="wrap">${timer.title()}</h3>
    <div><button id="debug-skip" class="small primary" hx-post="${at}skip-delay">Skip the delay</button></div>
  </div>
@endif
@if(waits.size() > most)<p class="hint">It has ${waits.size()} waits. More are shown as these are answered.</p>@endif
<div><button class="small" hx-post="${at}cancel">Cancel the run</button></div>

@import dev.lockstep.runtime.debug.DebugView
@import dev.lockstep.web.console.editor.Awaited
@import dev.lockstep.web.console.editor.Standing
@import dev.lockstep.web.console.pages.Link
@import dev.lockstep.web.console.pages.Pretty
@import dev.lockstep.web.console.pages.Show
@param DebugView run
@param Standing standing
!{var at = Link.to("editor", "debug", run.id()).href() + "/";}
!{var stop = run.stop();}
!{var status = run.status();}
!{var ended = stop != null && stop.hasEnded();}
!{var paused = stop == null || status.equals("paused");}
!{var moves = paused || (run.live() && status.equals("waiting") && Awaited.all(stop).stream().anyMatch(Awaited::isCall));}
<div id="diagram" hx-swap-oob="innerHTML">$unsafe{standing.diagram()}</div>
<div id="standing" class="stack" data-at="${standing.line()}" data-open="${!ended}">
  <div class="row">
    @if(!ended)
      <button id="debug-continue" class="small primary" hx-post="${at}continue" disabled="${!moves}">Continue</button>
      <button id="debug-step" class="small" hx-post="${at}step" disabled="${!moves}" title="Runs one step, or goes into it">Step</button>
      <button id="debug-over" class="small" hx-post="${at}over" disabled="${!moves}" title="Runs one step with all that it holds">Step over</button>
    @endif
    <button id="debug-stop" class="small" hx-post="${at}stop">${ended ? "New run" : "Stop"}</button>
  </div>
  <div role="status" class="stack">
    <div class="row">
      <span class="badge ${paused ? "info" : status}">${status}</span>
      <span class="badge ${run.live() ? "bad" : ""}">${run.live() ? "live" : "dry run"}</span>
      @if(stop != null && stop.inTransaction())<span class="badge">in a transaction</span>@endif
    </div>
    @if(stop != null && !ended)
      <p class="wrap">${paused ? "Before" : "At"} <strong>${stop.kind()}</strong> on line ${standing.line()}<br><code class="muted">${stop.step()}</code></p>
    @endif
    @if(run.notice() != null)<p class="note warn">${run.notice()}</p>@endif
    @if(stop != null && stop.error() != null)<p class="note bad"><strong>${stop.error().type()}</strong><br>${Show.cut(stop.error().message(), 2000)}</p>@endif
  </div>
</div>
@if(status.equals("faulted"))
  <div class="row">
    <button class="small" hx-post="${at}retry">Retry</button>
    <button class="small" hx-post="${at}skip">Skip the step</button>
    <button class="small" hx-post="${at}cancel">Cancel the run</button>
  </div>
@elseif(status.equals("waiting"))
  @template.editor.debug.waits(waits = Awaited.all(stop), at = at)
@endif
@if(stop != null)
  @if(stop.output() != null && !stop.output().isEmpty())
    <section><h3>Output</h3><pre class="sample">${Pretty.of(stop.output())}</pre></section>
  @endif
  <section id="variables">
    <h3>Variables</h3>
    @if(stop.variables().isEmpty())<p class="hint">None are in scope.</p>@endif
    <dl>
      @for(var variable : stop.variables().entrySet())
        <div><dt class="mono">${variable.getKey()}</dt><dd><pre>${Pretty.of(variable.getValue())}</pre></dd></div>
      @endfor
    </dl>
    @if(!ended && !stop.variables().isEmpty())
      <form class="line" autocomplete="off" hx-post="${at}set">
        <input class="mono" name="run.name" list="variable-names" aria-label="Variable to set" placeholder="variable" required>
        <datalist id="variable-names">@for(var name : stop.variables().keySet())<option value="${name}"></option>@endfor</datalist>
        <input class="mono" name="run.value" aria-label="Its new value, as an expression" placeholder="expression" required>
        <button id="debug-set" class="small">Set</button>
      </form>
    @endif
  </section>
  <section>
    <h3><label for="expression">Expression</label></h3>
    <form class="line" autocomplete="off" hx-post="${at}evaluate" hx-target="#value">
      <input id="expression" class="mono" name="run.expression" placeholder="now() + duration('1h')" required>
      <button class="small">Evaluate</button>
    </form>
    <div id="value" role="status"></div>
  </section>
@endif
@template.editor.debug.events(run = run)

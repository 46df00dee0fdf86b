@import dev.lockstep.web.console.editor.Draft
@import dev.lockstep.web.console.pages.Form
@param Draft draft
@param Form form
<div id="problems" hx-swap-oob="innerHTML">
  @if(draft.diagram() == null)<span id="undrawn" hidden></span>@endif
  @for(var problem : draft.problems())
    <button data-line="${problem.line()}" data-column="${problem.column()}">
      <span class="badge bad">${problem.line()}:${problem.column()}</span><span class="message">${problem.message()}</span>
    </button>
  @endfor
  @for(var warning : draft.warnings())<p><span class="badge warn">warning</span>${warning}</p>@endfor
  @if(draft.problems().isEmpty() && draft.warnings().isEmpty())<p><span class="badge ok">No problems</span></p>@endif
</div>
@if(draft.diagram() != null)<div id="diagram" hx-swap-oob="innerHTML"><span data-unmarked hidden></span>$unsafe{draft.diagram()}</div>@endif
@if(draft.definition() != null)@template.editor.debug.inputs(definition = draft.definition(), form = form)@endif

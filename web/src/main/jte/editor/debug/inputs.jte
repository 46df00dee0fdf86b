@import dev.lockstep.core.language.Definition
@import dev.lockstep.core.language.RowTrigger
@import dev.lockstep.core.values.Json
@import dev.lockstep.web.console.pages.Form
@import dev.lockstep.web.console.pages.Refused
@param Definition definition
@param Form form
!{var tables = definition.triggers().stream().filter(RowTrigger.class::isInstance).map(each -> ((RowTrigger) each).table()).distinct().toList();}
!{var asks = Json.write(tables) + Json.write(definition.input().toValue());}
<%-- What has been typed stays for as long as the workflow asks for the same. --%>
@if(!asks.equals(form.text("run.asks")))
  <div id="debug-inputs" hx-swap-oob="innerHTML">
    <input type="hidden" name="run.asks" value="${asks}">
    @if(!tables.isEmpty())
      <div class="field">
        <label for="run-row">Key of a row in ${String.join(" or ", tables)}</label>
        @if(tables.size() > 1)<select name="run.table" aria-label="The row's table">@for(var table : tables)<option>${table}</option>@endfor</select>@endif
        <input id="run-row" name="run.row">
        <p class="hint">The trigger makes the input from it. Leave it empty to give the input yourself.</p>
      </div>
    @endif
    @template.workflows.fields(fields = definition.input().fields(), id = "input", refused = Refused.NONE)
  </div>
@endif

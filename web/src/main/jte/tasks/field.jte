@import dev.lockstep.core.values.Field
@import dev.lockstep.core.values.Type
@import dev.lockstep.web.console.pages.Refused
@import dev.lockstep.web.console.tasks.Answer
@param Field field
@param String id
@param Refused refused
@param boolean disabled
@param String action = "complete"
!{Type type = field.type();}
!{String value = refused.typed(action, field.name(), Answer.initial(field));}
!{String problem = refused.problems().get(field.name());}
!{String invalid = problem == null ? null : "true";}
<div class="field">
  <label id="${id}-label" for="${id}">${field.name()}@if(!field.required()) <span class="hint">optional</span>@endif</label>
  @if(type == Type.BOOL)
    <div class="row choices" role="radiogroup" aria-labelledby="${id}-label" aria-describedby="${id}-about" aria-invalid="${invalid}">
      <label class="check"><input type="radio" name="${field.name()}" value="true" checked="${value.equals("true")}" disabled="${disabled}">Yes</label>
      <label class="check"><input type="radio" name="${field.name()}" value="false" checked="${value.equals("false")}" disabled="${disabled}">No</label>
    </div>
  @elseif(type == Type.STRING || type == Type.LIST || type == Type.MAP || type == Type.ANY)
    <textarea id="${id}" name="${field.name()}" rows="2" class="${type == Type.STRING ? null : "mono"}" aria-describedby="${id}-about" aria-invalid="${invalid}" disabled="${disabled}">${"\n" + value}</textarea>
  @else
    <input id="${id}" name="${field.name()}" type="${type == Type.DATE ? "date" : "text"}" value="${value}" autocomplete="off" aria-describedby="${id}-about" aria-invalid="${invalid}" disabled="${disabled}">
  @endif
  <p id="${id}-about" class="${problem == null ? "hint" : "problem"}">${problem == null ? Answer.hint(type) : problem}</p>
</div>

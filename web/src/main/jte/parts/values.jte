@import dev.lockstep.web.console.pages.*
@param Item values
@param String none = "None."
!{int most = 100;}
@if(values.members().isEmpty())
  <p class="body muted">${none}</p>
@else
  <table class="values"><tbody>
    @for(String name : values.members().keySet().stream().limit(most).toList())
      <tr><th scope="row">${Show.cut(name, 200)}</th><td><pre>${Pretty.of(values.value(name))}</pre></td></tr>
    @endfor
  </tbody></table>
  @if(values.members().size() > most)<footer class="muted">And ${Show.number(values.members().size() - most)} more.</footer>@endif
@endif

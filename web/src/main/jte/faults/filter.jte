@import dev.lockstep.web.console.pages.*
@param java.util.Map<String, Object> filter
!{Item parts = new Item(filter);}
@for(String name : filter.keySet())
  @if(name.equals("group"))
    <span class="tag">only the group chosen on Faults</span>
  @else
    <span class="tag">${name}: ${Show.cut(parts.text(name), 120)}</span>
  @endif
@endfor
<a href="${Link.to("instances").filteredBy(filter).href()}">List them</a>
